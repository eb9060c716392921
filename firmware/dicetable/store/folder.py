"""The data folder: where it is, and the lock that keeps a second table out."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from platformdirs import user_data_path

from dicetable.core.errors import TableError
from dicetable.files import touch

_SERVICE_FOLDER = Path("/var/lib/dicetable")


def default_folder() -> Path:
    return _SERVICE_FOLDER if _SERVICE_FOLDER.is_dir() else user_data_path("dicetable", False)


def locked(path: Path, timeout: float) -> sqlite3.Connection:
    """Lock the file until the returned connection is closed. SQLite's locks work on any system."""
    touch(path)
    if path.stat().st_size:
        os.truncate(path, 0)  # it is always empty, unless the disk has garbled it
    lock = sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def claim(folder: Path, timeout: float = 0.5) -> sqlite3.Connection:
    """Lock the folder for one table."""
    try:
        return locked(folder / "table.lock", timeout)
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise TableError("store.in_use", path=folder) from None


def is_claimed(folder: Path) -> bool:
    try:
        with closing(claim(folder, timeout=0)):
            return False
    except TableError:
        return True
