"""The data folder, and how files in it are written."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from dicetable.errors import TableError

_SERVICE_FOLDER = Path("/var/lib/dicetable")


def default_folder() -> Path:
    return _SERVICE_FOLDER if _SERVICE_FOLDER.is_dir() else user_data_path("dicetable", False)


def touch(path: Path) -> None:
    """Make the file if it is missing. On a Pi, the service shares it with its owner by group."""
    path.parent.mkdir(mode=0o770, parents=True, exist_ok=True)
    if not path.exists():
        path.touch()
        with suppress(OSError):
            path.chmod(0o660 if path.parent.stat().st_mode & 0o020 else 0o600)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write. A power cut leaves either the old file or the whole new one."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.new")
    try:
        touch(draft)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    # Windows cannot open a folder, and has no need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def claim(folder: Path, patience: float = 0.5) -> sqlite3.Connection:
    """The folder is ours until this is closed, or the program dies. SQLite locks on any system."""
    touch(path := folder / "table.lock")
    if path.stat().st_size:
        os.truncate(path, 0)  # it is always empty, unless the disk has garbled it
    lock = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise TableError(
            f"Another table is playing on {folder}: stop it, or name another folder with --data."
        ) from None
    return lock


def is_claimed(folder: Path) -> bool:
    try:
        with closing(claim(folder, patience=0)):
            return False
    except TableError:
        return True
