"""One game, move by move."""

from datetime import UTC, datetime
from typing import Any

from dicetable.core.events import ThrowDice
from dicetable.core.journal import Journal
from dicetable.games import change_as_data
from dicetable.store.serialisation import move_as_data, start_as_data


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def game_details(game_id: int, journal: Journal) -> dict[str, Any]:
    """Return one game as plain data.

    `throws` and `changes` are the game after undo and corrections. `journal` is all that happened.
    """
    position = journal.position
    throws: list[dict[str, Any]] = []
    changes: list[dict[str, Any]] = []
    for entry, (before, step) in zip(
        journal.effective_entries, position.match.steps(), strict=True
    ):
        if change := change_as_data(step):
            time = timestamp(entry.time)
            changes.append({"time": time, "after": len(throws), "origin": entry.origin, **change})
            continue
        if isinstance(entry.move, ThrowDice):
            throw: dict[str, Any] = {
                "player": before.turn,
                "dice": step.dice,
                "origin": entry.origin,
            }
            if entry.move.first_reading:
                throw["first_reading"] = entry.move.first_reading
            throws.append({"time": timestamp(entry.time), **throw})
        throws[-1] |= step.game.outcome(before)
    return {
        "id": game_id,
        "started": timestamp(journal.started),
        **start_as_data(position.lineup),
        "finished": position.match.game.over,
        "winners": position.match.game.winners if throws else [],
        "state": position.match.game.summary(),
        "throws": throws,
        "changes": changes,
        "journal": [
            {"id": each.id, "time": timestamp(each.time), "origin": each.origin}
            | move_as_data(each.move)
            for each in journal.entries
        ],
    }
