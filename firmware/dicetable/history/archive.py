"""Reads and deletes saved games. It works beside a table that is playing."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from dicerules import GAMES as KINDS
from dicetable.core.errors import TableError
from dicetable.core.phrase import Phrase
from dicetable.history.details import game_details, timestamp
from dicetable.history.fairness import fairness
from dicetable.store import backup, database, rows
from dicetable.store.database import FAILURES, GAMES, WrongFileError
from dicetable.store.folder import is_claimed
from dicetable.store.serialisation import start_as_data
from dicetable.store.wins import identity

LARGEST_ID = 2**62
_AT_A_TIME = 10  # games; few enough that a move never waits long for a deletion


def _no_such_game(game_id: int) -> TableError:
    return TableError("history.no_such_game", id=game_id)


def _known_board(text: str) -> dict[str, Any] | None:
    """The game and rules that a best score was made under, if this program has that game."""
    try:
        board = dict(json.loads(text))
    except (ValueError, TypeError):
        return None
    return board if board.get("game") in KINDS else None


class Archive:
    """Queries the saved games. `notices` collects warnings, such as of games that were left out."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.notices: list[Phrase] = []

    def games(self, limit: int, before: int = LARGEST_ID) -> list[dict[str, Any]]:
        """List games, the newest first, except those that were given up before the first throw."""
        newest = """
            SELECT id, started, setup, finished, throws FROM games
            WHERE id < ? AND (throws OR finished) ORDER BY id DESC
        """
        winners = "SELECT player FROM results WHERE game = ? AND won ORDER BY seat"
        games: list[dict[str, Any]] = []
        with self._opened() as db, closing(db.execute(newest, (before,))) as found:
            for game_id, started, setup, finished, throws in found:
                if len(games) == limit:
                    break
                with rows.skipping_unplayable(self._note):
                    games.append(
                        {
                            "id": game_id,
                            "started": timestamp(started),
                            **start_as_data(rows.lineup(db, game_id, setup)),
                            "finished": bool(finished),
                            "throws": throws,
                            "winners": [name for (name,) in db.execute(winners, (game_id,))],
                        }
                    )
        return games

    def players(self) -> list[dict[str, Any]]:
        """Each player's wins and best scores in finished games, the most wins first.

        A best score is kept for each game and set of rules.
        """
        results = "SELECT player, by_table, won, board, best FROM results"
        players: dict[tuple[str, bool], dict[str, Any]] = {}
        with self._opened() as db:
            for name, by_table, won, board, best in db.execute(results):
                nobody = {"by_table": bool(by_table), "games": 0, "wins": 0, "best": {}}
                own = players.setdefault(identity(name, by_table), nobody)
                own.update(player=name, games=own["games"] + 1, wins=own["wins"] + won)
                if best is not None:
                    own["best"][board] = min(best, own["best"].get(board, best))
        for own in players.values():
            bests = sorted(own["best"].items())
            boards = ((_known_board(board), score) for board, score in bests)
            own["best"] = [{**board, "score": score} for board, score in boards if board]
        return sorted(players.values(), key=lambda own: (-own["wins"], own["games"], own["player"]))

    def dice(self) -> dict[str, Any]:
        columns = "readings, corrected, face1, face2, face3, face4, face5, face6"
        with self._opened() as db:
            counts = db.execute(f"SELECT {columns} FROM games").fetchall()
        readings, corrected, *faces = map(sum, zip((0,) * 8, *counts, strict=True))
        return {**fairness(faces), "readings": readings, "corrected": corrected}

    def details(self, game_id: int) -> dict[str, Any]:
        with self._opened() as db:
            journal = rows.read(db, game_id) if 0 < game_id < LARGEST_ID else None
        if journal is None:
            raise _no_such_game(game_id)
        return game_details(game_id, journal)

    def all_details(self) -> Iterator[dict[str, Any]]:
        """The details of each game that `games` lists, the oldest first. A bad file raises now."""
        listed = "SELECT id FROM games WHERE throws OR finished ORDER BY id"
        with self._opened() as db:
            ids = [each for (each,) in db.execute(listed)]
        return self._details_of(ids)

    def _details_of(self, ids: list[int]) -> Iterator[dict[str, Any]]:
        # Opened once for them all, since a file of an older version is copied each time.
        with self._opened() as db:
            for game_id in ids:
                with rows.skipping_unplayable(self._note):
                    if journal := rows.read(db, game_id):
                        yield game_details(game_id, journal)

    def delete(self, game_id: int | None) -> int:
        """Delete one game, or with None all but the one in play, and return how many.

        They leave the backup too. An older file stays in its version, since an older table may be
        playing on it.
        """
        with self._opened() as db:
            ids = [each for (each,) in db.execute("SELECT id FROM games")]
            to_delete = [each for each in ids if game_id in (None, each)]
            last = rows.in_play(db)[-1:]
            in_play = last[0] if to_delete and last and is_claimed(self._folder) else None
        if game_id is not None and not to_delete:
            raise _no_such_game(game_id)
        count = self._delete(to_delete, in_play) if to_delete else 0
        if game_id is not None and game_id == in_play and not count:
            raise TableError("history.being_played", id=game_id)
        return count

    def _delete(self, ids: list[int], in_play: int | None) -> int:
        """Delete those games, but the one in play only if it is finished at that very moment."""
        delete, count = "DELETE FROM games WHERE id = ? AND (finished OR id IS NOT ?)", 0
        with self._opened(database.open_to_write) as db:
            for first in range(0, len(ids), _AT_A_TIME):
                with database.transaction(db):
                    batch = [(each, in_play) for each in ids[first : first + _AT_A_TIME]]
                    count += db.executemany(delete, batch).rowcount
                time.sleep(0.02)  # SQLite's lock goes to whoever asks at the right moment
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            backup.renew(self._folder)
        return count

    def _note(self, notice: Phrase) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    @contextmanager
    def _opened(
        self, open_file: Callable[[Path], sqlite3.Connection] = database.open_to_read
    ) -> Iterator[sqlite3.Connection]:
        path = self._folder / GAMES
        try:
            backup.check_not_behind(self._folder)
            with closing(open_file(path)) as db:
                yield db
        except WrongFileError as error:
            raise TableError(error.phrase.code, **error.phrase.values) from None
        except FAILURES as error:
            if backup.says_damaged(error):
                raise TableError("history.damaged", path=path, reason=str(error)) from None
            raise TableError("history.unusable", path=path, reason=str(error)) from None
