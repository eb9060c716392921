"""Backs up the saved games, and restores them if their file is damaged or missing."""

import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from dicetable.core.phrase import Phrase
from dicetable.files import replacing
from dicetable.store import database
from dicetable.store.database import FAILURES, GAMES, WrongFileError, is_missing
from dicetable.store.folder import locked

BACKUP = "games.backup.sqlite"
RESTORED, LOST = Phrase("store.restored"), Phrase("store.lost")


class IntegrityCheckError(sqlite3.DatabaseError):
    """SQLite's integrity check has found a fault."""


def check_integrity(db: sqlite3.Connection) -> None:
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise IntegrityCheckError(verdict)


def says_damaged(error: Exception) -> bool:
    """Whether SQLite calls a file damaged, as against a full disk or a mistake in our SQL."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_corrupt = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return is_corrupt or isinstance(error, IntegrityCheckError | UnicodeDecodeError)


def check_not_behind(folder: Path) -> None:
    """Refuse a file that is older than its backup, since playing on in it would cost the backup."""
    backed_up = (0, 0)
    with suppress(*FAILURES):  # the backup is read first, since a table may renew it meanwhile
        backed_up = _progress(folder / BACKUP)
    if _progress(folder / GAMES) < backed_up:
        raise WrongFileError(Phrase("store.behind", path=folder / GAMES, backup=BACKUP))


def renew(folder: Path) -> None:
    """Make a new backup. The old one is kept unless the new one is intact, and no older."""
    with closing(_lock(folder)):
        check_not_behind(folder)
        for draft in folder.glob("games*.new*"):  # left by a power cut
            draft.unlink()
        with (
            closing(database.open_as_it_is(folder / GAMES)) as db,
            replacing(folder / BACKUP) as draft,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute(database.SMALL_CACHE)
            copy.execute("PRAGMA journal_mode = OFF")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = OFF")  # the copy is one file, with no log
            check_integrity(copy)


def replace_if_damaged(folder: Path) -> Phrase | None:
    """Replace a damaged or missing file by the backup, or else by a new one, and say which.

    Nothing is erased, and a sound file is not touched. Only the table's lock allows this.
    """
    games, backup = folder / GAMES, folder / BACKUP
    with closing(_lock(folder)):
        if not (is_missing(games) or _is_damaged(games)):
            return None
        is_first_start = is_missing(games) and is_missing(backup)
        if _is_damaged(backup):
            _set_aside(backup)
        _set_aside(games)
        with replacing(games) as draft:
            if has_backup := not is_missing(backup):
                shutil.copyfile(backup, draft)
            # In the file itself, a power cut could tear the switch to a write-ahead log.
            with closing(sqlite3.connect(draft)) as db:
                db.execute("PRAGMA journal_mode = OFF")
                db.execute("PRAGMA journal_mode = WAL")
    return None if is_first_start else RESTORED if has_backup else LOST


def _lock(folder: Path) -> sqlite3.Connection:
    """Take the lock that keeps a table and `history --delete` from replacing files at once."""
    return locked(folder / "backup.lock", 6 * database.TIMEOUT)


def _progress(path: Path) -> tuple[int, int]:
    with closing(database.open_as_it_is(path)) as db:
        return database.version(db), database.revision(db)


def _is_damaged(path: Path) -> bool:
    """Run SQLite's integrity check on the file. An error that is not damage is raised."""
    try:
        with closing(database.open_as_it_is(path)) as db:
            check_integrity(db)
    except FAILURES as error:
        if says_damaged(error):
            return True
        raise
    return False


def _set_aside(path: Path) -> None:
    """Rename the file, with its write-ahead log, to an unused name."""
    names = (path.with_name(f"{path.stem}.damaged-{number}.sqlite") for number in count(1))
    aside = next(name for name in names if not list(path.parent.glob(f"{name.name}*")))
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")
