"""The SQLite file: its versions, its backup, and what is done when it is damaged."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from dicetable.core.errors import TableError
from dicetable.files import replacing
from dicetable.store.folder import locked

GAMES, BACKUP = "games.sqlite", "games.backup.sqlite"
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
_PATIENCE = 10  # seconds, for another writer, whose every sync can take two on an SD card
_OURS = int.from_bytes(b"dice")
_SMALL_CACHE = "PRAGMA cache_size = 32"  # pages; memory then does not grow with the file

# A file's version is the number of these that it has had. Add to them, and never change one.
# Only `setup` and `moves` are the record. The counts and `results` follow from them, and are
# kept so that history need not replay every game.
MIGRATIONS = [
    f"""
    PRAGMA application_id = {_OURS};
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started REAL NOT NULL,
        setup TEXT NOT NULL,
        recency INTEGER NOT NULL,
        moves INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        throws INTEGER NOT NULL,
        readings INTEGER NOT NULL,
        corrected INTEGER NOT NULL,
        face1 INTEGER NOT NULL,
        face2 INTEGER NOT NULL,
        face3 INTEGER NOT NULL,
        face4 INTEGER NOT NULL,
        face5 INTEGER NOT NULL,
        face6 INTEGER NOT NULL,
        seal INTEGER NOT NULL
    );
    CREATE INDEX games_by_recency ON games (recency);
    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        id INTEGER NOT NULL,
        time REAL NOT NULL,
        origin TEXT NOT NULL,
        move TEXT NOT NULL,
        seal INTEGER NOT NULL,
        PRIMARY KEY (game, id)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        by_table INTEGER NOT NULL,
        won INTEGER NOT NULL,
        board TEXT NOT NULL,
        best INTEGER,
        seal INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    """,
    # `head` has one row. Its `revision` rises with every change to the file, and a game's `recency`
    # is the revision that last wrote it. `in_play` lists the ids of the games that undo can return
    # to and, last, of the one that was played last.
    """
    ALTER TABLE games DROP COLUMN seal;
    ALTER TABLE moves DROP COLUMN seal;
    ALTER TABLE results DROP COLUMN seal;
    ALTER TABLE games ADD COLUMN picked TEXT NOT NULL DEFAULT '[]';
    CREATE TABLE head (revision INTEGER NOT NULL, in_play TEXT NOT NULL);
    INSERT INTO head SELECT coalesce(max(recency), 0), '[' || coalesce(id, '') || ']' FROM games;
    """,
]


class DamagedError(sqlite3.DatabaseError):
    """SQLite can read the file, but it does not hold what we wrote."""


def is_damage(error: Exception) -> bool:
    """Whether the file is damaged, as against a disk that is full, read-only or busy."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    # A broken page can also come out as a broken constraint, or as text that is not UTF-8.
    return (
        code in damage
        or isinstance(error, DamagedError | sqlite3.IntegrityError | UnicodeDecodeError)
        or "decode" in str(error)
    )


def _connect(path: Path, query: str) -> sqlite3.Connection:
    # A connection is handed from thread to thread, but used by one at a time.
    uri = f"{path.resolve().as_uri()}?{query}"
    return sqlite3.connect(
        uri, timeout=_PATIENCE, isolation_level=None, uri=True, check_same_thread=False
    )


def _in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def _version(db: sqlite3.Connection, path: Path) -> int:
    db.execute(_SMALL_CACHE)
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    owner = db.execute("PRAGMA application_id").fetchone()[0]
    if owner != _OURS and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise DamagedError("it is not a file of games")
    if version > len(MIGRATIONS):
        raise TableError("store.newer", path=path)
    return version


def _is_gone(path: Path) -> bool:
    """Whether the file is missing or empty. SQLite would take an emptied file for a new one."""
    return not (path.exists() and path.stat().st_size)


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open the file without changing it. One that is missing or old is made up in memory."""
    db = _open_as_it_is(path)
    if (version := _version(db, path)) == len(MIGRATIONS):
        return db
    with closing(db):
        copy = _in_memory()
        db.backup(copy)
        return _migrated(copy, version)


def _open_as_it_is(path: Path) -> sqlite3.Connection:
    if _is_gone(path):
        if not _is_gone(path.with_name(BACKUP)):
            raise DamagedError("it is empty or missing")
        return _in_memory()
    log = path.with_name(f"{path.name}-wal")
    try:
        return _readable(path, "mode=ro")
    except sqlite3.OperationalError:
        # Even a reader makes a file beside it, which a full or read-only disk refuses.
        if log.exists() and log.stat().st_size:
            raise
        return _readable(path, "immutable=1")


def _readable(path: Path, query: str) -> sqlite3.Connection:
    db = _connect(path, query)
    try:
        _version(db, path)
    except BaseException:
        db.close()
        raise
    return db


def revision(db: sqlite3.Connection) -> int:
    """How many changes the file has had. For an old one, what its migration would make that."""
    by_version = {0: "SELECT 0", 1: "SELECT coalesce(max(recency), 0) FROM games"}
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if row := db.execute(by_version.get(version, "SELECT revision FROM head")).fetchone():
        return int(row[0])
    raise DamagedError("it has no revision")


def newest(folder: Path) -> Path:
    """The file of games, unless the backup is ahead of it, as when the file has lost its log."""
    backed_up = 0
    # The backup is read first, since a table may renew it meanwhile.
    with suppress(*FAILURES), closing(_open_as_it_is(folder / BACKUP)) as backup:
        backed_up = revision(backup)
    with closing(_open_as_it_is(folder / GAMES)) as db:
        return folder / (BACKUP if revision(db) < backed_up else GAMES)


def _check_not_behind(folder: Path) -> None:
    if newest(folder).name == BACKUP:
        raise DamagedError("it is older than its backup")


def open_to_write(path: Path) -> sqlite3.Connection:
    _check_not_behind(path.parent)  # it also refuses a newer format, before anything is written
    if _is_gone(path):
        with replacing(path) as draft:
            _give_a_log(draft)
    # With psow=0, no commit shares a sector with the next, which a power cut could garble whole.
    db = _connect(path, "mode=rw&psow=0")
    try:
        # Readers do not hold up a write-ahead log, and FULL makes each commit outlast a power cut.
        for setting in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
            db.execute(f"PRAGMA {setting}")
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
        # A log that a power cut left can end in mid-sector, so it is begun anew and not added to.
        db.execute("PRAGMA wal_checkpoint")
        return _migrated(db, _version(db, path))
    except BaseException:
        db.close()
        raise


def _give_a_log(draft: Path) -> None:
    """Switch it to write-ahead logging. In the file itself, a power cut could tear that change."""
    with closing(sqlite3.connect(draft)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("PRAGMA journal_mode = WAL")


def _migrated(db: sqlite3.Connection, version: int) -> sqlite3.Connection:
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {number}; COMMIT;")
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Make a change, all of it or nothing, as the file's next revision."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        db.execute("UPDATE head SET revision = revision + 1")
        yield


def check(db: sqlite3.Connection) -> None:
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise DamagedError(verdict)
    counts = "SELECT (SELECT total(moves) FROM games) = (SELECT count(*) FROM moves)"
    if not db.execute(counts).fetchone()[0]:
        raise DamagedError("moves are missing")


def back_up(folder: Path) -> None:
    """Renew the backup. The old one stays unless the new one is sound, and no older."""
    # A table and `history --delete` can both be at it, and the slower would undo the other's.
    with closing(locked(folder / "backup.lock", 6 * _PATIENCE)):
        _check_not_behind(folder)
        with (
            closing(open_to_read(folder / GAMES)) as db,
            replacing(folder / BACKUP) as draft,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute(_SMALL_CACHE)
            copy.execute("PRAGMA journal_mode = OFF")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = OFF")  # the copy is one file, with no log
            check(copy)


def set_aside(path: Path) -> None:
    """Rename the file, with its log, to a name that nothing has."""
    names = (path.with_name(f"{path.stem}.damaged-{number}.sqlite") for number in count(1))
    aside = next(name for name in names if not list(path.parent.glob(f"{name.name}*")))
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")


def restore(folder: Path) -> bool:
    """Put the backup in the place of a file that has been set aside. False if none is sound."""
    if _is_gone(folder / BACKUP):
        return False
    try:
        with closing(open_to_read(folder / BACKUP)) as backup:
            check(backup)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise
        set_aside(folder / BACKUP)
        return False
    with replacing(folder / GAMES) as draft:
        shutil.copyfile(folder / BACKUP, draft)
        _give_a_log(draft)
    return True
