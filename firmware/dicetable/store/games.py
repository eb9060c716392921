"""Saves and resumes a table's games, and recovers from a failing disk or a damaged file."""

import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from dicetable.core.autosave import SaveResult
from dicetable.core.errors import TableError
from dicetable.core.events import Start
from dicetable.core.journal import Journal
from dicetable.core.phrase import Phrase
from dicetable.core.threads import raise_if_crashed
from dicetable.store import backup, database, rows
from dicetable.store.database import FAILURES, GAMES, WrongFileError
from dicetable.store.folder import claim
from dicetable.store.wins import evening_wins

_CHECKED_AT_START = 2_000_000  # bytes; a larger file would delay play, and its backup checks it
_MOST_RECENT = 50  # games that stay in memory, in case the disk fails or the file is damaged

Wanted = Callable[[Start], bool]


@dataclass
class _Record:
    """A game as it is to be saved, and how far that has come."""

    journal: Journal  # a snapshot
    id: int | None = None
    revision: int | None = None  # the first of the file that has all of it; None until saved
    is_deleted: bool = False


def _is_wanted(journal: Journal, wanted: Wanted) -> bool:
    """Whether `wanted` accepts the game's first players, all its players, or its present ones."""
    position = journal.position
    return any(map(wanted, filter(None, (position.start, position.lineup, position.rematch))))


class Store:
    """Resumes and saves a table's games, in a thread. `results_of` scores finished ones.

    Only a second table or a newer file is refused. Any other failure becomes `trouble`.
    """

    def __init__(self, folder: Path, results_of: rows.Scorer) -> None:
        if os.path.isfile(folder):  # noqa: PTH113 (this one never raises)
            raise TableError("store.is_a_file", path=folder)
        self.folder, self._results_of = folder, results_of
        self.notice: Phrase | None = None
        self.trouble: Phrase | None = None
        self._lock: sqlite3.Connection | None = None
        self._db: sqlite3.Connection | None = None
        self._recent: dict[Journal, _Record] = {}  # the game in play last
        self._writer = ThreadPoolExecutor(1, "store")
        self._copier = ThreadPoolExecutor(1, "backup")
        self._backup: Future[None] | None = None
        self._seems_damaged = self._needs_backup = False
        try:
            self._attempt(self._check_at_start)
        except TableError:
            self.close()
            raise

    def resume(self, wanted: Wanted | None = None) -> Future[Journal | None]:
        """Load the game that was played last, or else the last unfinished one that is `wanted`.

        It must come before any `save`. A game is replayed move by move, so a long one takes time.
        """
        return self._writer.submit(self._resume, wanted)

    def save(self, journal: Journal) -> Future[SaveResult]:
        """Start saving the game.

        The future is done when the game is on the disk, has been deleted, or `trouble` says why
        not.
        """
        return self._writer.submit(self._save, journal, journal.snapshot())

    def close(self) -> None:
        try:
            self._writer.submit(self._finish).result()
        finally:
            self._copier.shutdown()
            self._writer.shutdown()
            self._disconnect()
            if self._lock:
                self._lock.close()

    def _resume(self, wanted: Wanted | None) -> Journal | None:
        if not self._attempt(lambda db: self._load(db, wanted)):
            self._load_without_writing(wanted)
        return next(reversed(self._recent), None)

    def _load(self, db: sqlite3.Connection, wanted: Wanted | None) -> None:
        games = self._last_unfinished(db, wanted) if wanted else self._in_play(db)
        revision = database.revision(db)
        self._recent = {
            journal: _Record(journal.snapshot(), game_id, revision)
            for game_id, journal in games.items()
        }

    def _last_unfinished(self, db: sqlite3.Connection, wanted: Wanted) -> dict[int, Journal]:
        unfinished = "SELECT id FROM games WHERE NOT finished ORDER BY recency DESC"
        for (game_id,) in db.execute(unfinished).fetchall():
            with rows.skipping_unplayable(self._take_notice):
                if (journal := rows.read(db, game_id)) and _is_wanted(journal, wanted):
                    return {game_id: journal}
        return {}

    def _in_play(self, db: sqlite3.Connection) -> dict[int, Journal]:
        """Load the games that undo can return to, and then the last one. Empty if that is gone."""
        ids, games = rows.in_play(db), {}
        for game_id in ids:
            with rows.skipping_unplayable(self._take_notice):
                if journal := rows.read(db, game_id):
                    games[game_id] = journal
        if not ids or ids[-1] not in games:
            return {}
        games[ids[-1]].replaced = tuple(games.values())[:-1]
        return games

    def _take_notice(self, notice: Phrase) -> None:
        self.notice = notice

    def _load_without_writing(self, wanted: Wanted | None) -> None:
        with suppress(*FAILURES):
            backup.check_not_behind(self.folder)
            with closing(database.open_to_read(self.folder / GAMES)) as db:
                self._load(db, wanted)

    def _save(self, journal: Journal, snapshot: Journal) -> SaveResult:
        raise_if_crashed(self._backup)
        record = self._recent[journal] = self._recent.pop(journal, _Record(snapshot))
        record.journal, record.revision = snapshot, None
        for old in set(list(self._recent)[:-_MOST_RECENT]) - set(snapshot.replaced):
            del self._recent[old]
        self._catch_up()
        if self._db is None or record.is_deleted or not snapshot.position.match.game.over:
            return SaveResult(record.is_deleted)
        if self._backup:
            self._backup.cancel()  # one that has not begun
        self._backup = self._copier.submit(self._back_up)
        with suppress(*FAILURES):
            return SaveResult(wins=evening_wins(self._db, snapshot))
        return SaveResult()

    def _catch_up(self) -> None:
        try:
            self._attempt(self._write_unsaved)
        except TableError as error:  # the disk is back, and is another table's by now
            self.trouble = self._trouble_from(error)

    def _write_unsaved(self, db: sqlite3.Connection) -> None:
        for record in self._recent.values():
            if record.revision is not None or record.is_deleted:
                continue
            journal = record.journal
            replaced = [self._recent[each].id for each in journal.replaced if each in self._recent]
            try:
                record.id = rows.write(
                    db, journal, record.id, self._results_of, list(filter(None, replaced))
                )
            except rows.DeletedError:
                record.is_deleted = True
            else:
                record.revision, self._needs_backup = database.revision(db), True

    def _finish(self) -> None:
        if self._backup:
            self._backup.result()
        if self._recent:
            self._catch_up()
        if self._needs_backup:
            self._back_up()

    def _attempt(self, work: Callable[[sqlite3.Connection], None]) -> bool:
        """Do the work, and say whether it went well. If the file seems damaged, try once more."""
        for _ in range(2):
            try:
                work(self._connected())
            except FAILURES as error:
                self._disconnect()
                trouble = self._trouble_from(error)
                if not backup.says_damaged(error):
                    break
                self._seems_damaged = True
            else:
                self.trouble = None
                return True
        self.trouble = trouble
        return False

    def _trouble_from(self, error: Exception) -> Phrase:
        if isinstance(error, TableError | WrongFileError):
            return Phrase("store.refused", reason=error.phrase)
        reason = getattr(error, "strerror", None) or str(error)
        return Phrase("store.not_saving", path=self.folder, reason=reason)

    def _connected(self) -> sqlite3.Connection:
        """Return the connection, opening it if need be. It takes the folder's lock first."""
        path = self.folder / GAMES
        self._lock = self._lock or claim(self.folder)
        if self._seems_damaged or database.is_missing(path):
            self._disconnect()
            self.notice = backup.replace_if_damaged(self.folder) or self.notice
            self._seems_damaged = False
        if self._db is None:
            backup.check_not_behind(self.folder)
            self._db = database.open_to_write(path)
            database.migrate(self._db)
            self._mark_what_is_lacking(self._db)
        return self._db

    def _mark_what_is_lacking(self, db: sqlite3.Connection) -> None:
        """Mark as unsaved the games that this file lacks, as a restored backup may."""
        revision, last_id = database.revision(db), rows.last_id(db)
        for record in self._recent.values():
            if record.revision and record.revision > revision:
                record.revision = None
            if record.id and record.id > last_id:
                record.id = None

    def _check_at_start(self, db: sqlite3.Connection) -> None:
        if (self.folder / GAMES).stat().st_size < _CHECKED_AT_START:
            backup.check_integrity(db)

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            db.close()

    def _back_up(self) -> None:
        """Renew the backup. If that fails, the old one stays, and the next game tries again."""
        self._needs_backup = False
        try:
            backup.renew(self.folder)
        except FAILURES as error:
            if backup.says_damaged(error):
                self._seems_damaged = True
                self._writer.submit(self._catch_up)
