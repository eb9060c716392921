"""A journal as rows, and back."""

import json
import sqlite3
from collections.abc import Iterator

from dicerules import Match, ShutTheBox
from dicetable.events import Origin, Start
from dicetable.journal import Journal
from dicetable.store.coding import move_as_data, move_from, start_as_data, start_from
from dicetable.store.database import DamagedError, transaction

_COUNTS = ("throws", "readings", "corrected", 1, 2, 3, 4, 5, 6)
_UPDATE = """
    UPDATE games SET recency = (SELECT max(recency) + 1 FROM games), moves = ?, finished = ?,
        throws = ?, readings = ?, corrected = ?,
        face1 = ?, face2 = ?, face3 = ?, face4 = ?, face5 = ?, face6 = ?
    WHERE id = ?
"""
_NONSENSE = (ValueError, KeyError, TypeError)


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def write(db: sqlite3.Connection, journal: Journal, game_id: int | None) -> int:
    """Add what the file lacks of the game, all of it or nothing. Returns the game's id."""
    position, setup = journal.position, _json(start_as_data(journal.position.start))
    with transaction(db):
        # The game may have been deleted meanwhile, or be younger than a restored backup.
        found = db.execute(
            "SELECT id, moves FROM games WHERE id = ? AND started = ?", (game_id, journal.started)
        ).fetchone()
        insert = "INSERT INTO games (started, setup) VALUES (?, ?)"
        game_id, saved = found or (db.execute(insert, (journal.started, setup)).lastrowid, 0)
        db.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
            [
                (game_id, entry.id, entry.time, entry.origin, _json(move_as_data(entry.move)))
                for entry in journal.entries[saved:]
            ],
        )
        over, counts = position.match.game.over, [journal.tally[key] for key in _COUNTS]
        db.execute(_UPDATE, (len(journal.entries), over, *counts, game_id))
        db.execute("DELETE FROM results WHERE game = ?", (game_id,))
        if over:
            db.executemany(
                "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
                [(game_id, *result) for result in _results(position.start, position.match)],
            )
    assert game_id is not None
    return game_id


def _results(start: Start, match: Match) -> Iterator[tuple[object, ...]]:
    """A seat's best is its lowest turn in Shut the Box, else the throws that it took to win."""
    game, steps = match.game, match.steps()
    unscored = ("rounds", "roll_off", "one_die")
    rules = {name: value for name, value in game.rules.items() if name not in unscored}
    board = _json({"game": game.name, **rules})
    for seat, name in enumerate(game.players):
        won, own = (
            seat in game.winning_seats,
            [step.game for was, step in steps if was.seat == seat],
        )
        scores = [
            each.ended.score if each.ended else 0
            for each in own
            if isinstance(each, ShutTheBox) and (each.ended or not each.open)
        ]
        best = min(scores, default=len(own) if won else None)
        yield seat, name, start.skill_of(seat) is not None, won, board, best


def setup_from(text: str) -> Start:
    try:
        return start_from(json.loads(text))
    except _NONSENSE as error:
        raise DamagedError(f"a game's set-up makes no sense: {error}") from None


def read(db: sqlite3.Connection, game_id: int) -> Journal | None:
    """The game, replayed through the rules."""
    db.execute("BEGIN")  # so that a move made meanwhile is seen whole or not at all
    with db:
        query = "SELECT started, setup, moves FROM games WHERE id = ?"
        found = db.execute(query, (game_id,)).fetchone()
        query = "SELECT time, origin, move FROM moves WHERE game = ? ORDER BY id"
        moves = db.execute(query, (game_id,)).fetchall()
    if found is None:
        return None
    started, setup, count = found
    journal = Journal(setup_from(setup), started)
    try:
        for time, origin, move in moves:
            journal.append(move_from(json.loads(move)), Origin(origin), time)
    except _NONSENSE as error:
        raise DamagedError(f"a move makes no sense: {error}") from None
    if len(moves) != count:
        raise DamagedError("moves are missing")
    return journal
