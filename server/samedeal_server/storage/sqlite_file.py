"""A SQLite file: making sure that it is ours alone, bringing it up to date, and copying it."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from samedeal_server.storage.database import StoreError, migrations

# On macOS a plain fsync leaves the data in the drive's cache. Elsewhere `fullfsync` does nothing.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"

_APPLICATION_ID = int.from_bytes(b"deal")
_OLDEST_SQLITE = (3, 35)  # For RETURNING.


def claim(path: Path) -> ExitStack:
    """Lock and migrate the file, creating it if need be. Close the result to release the lock.

    Raises StoreError, with the file untouched, if it is foreign, newer or in use.
    """
    _require_recent_sqlite()
    with ExitStack() as held, _explained(f"open the database {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds the cards of races in play.
        with _connect(path) as db:
            _version(db, path)
            _lock(held, path)
            db.executescript(DURABLE)
            db.execute("PRAGMA journal_mode = WAL")
            _migrate(db, _version(db, path))
        return held.pop_all()


def require_current(path: Path) -> None:
    """Raise StoreError unless the file is a database of this release."""
    if _existing_version(path) < len(migrations()):
        raise StoreError(f"{path} is from an older release: run the server on it once first")


def back_up(path: Path, out: Path) -> None:
    """Copy the database as it is at one moment, while a server may be using it."""
    _existing_version(path)
    if os.path.lexists(out):
        raise StoreError(f"{out} exists already: name a new file")
    with _explained(f"write the backup {out}"), tempfile.TemporaryDirectory(dir=out.parent) as room:
        draft = Path(room) / "draft"
        draft.touch(mode=0o600)
        with _connect(path) as db:
            db.execute("VACUUM INTO ?", (str(draft),))
        with _connect(draft) as copy:
            (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
        if verdict != "ok":
            raise StoreError(f"The copy of {path} is damaged: {verdict}")
        _flush(draft)  # VACUUM INTO does not.
        draft.rename(out)
        if os.name == "posix":
            _flush(out.parent)


def restore(backup: Path, path: Path) -> Path | None:
    """Make the database a copy of the backup. Returns where the one that was there has gone."""
    _existing_version(backup)
    if path.is_dir() or (path.exists() and path.samefile(backup)):
        raise StoreError(f"{path} cannot be replaced by {backup}: give --db the database's file")
    with ExitStack() as held, _explained(f"restore the database {path}"):
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        _lock(held, path)
        draft = Path(held.enter_context(tempfile.TemporaryDirectory(dir=path.parent))) / "draft"
        back_up(backup, draft)
        names = (Path(f"{path}.replaced-{number}") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        # SQLite would apply a log that a crash left behind to the copy, and ruin it.
        for suffix in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        draft.rename(path)
        if os.name == "posix":
            _flush(path.parent)
        return aside if aside.exists() else None


def back_up_to_stream(path: Path, out: BinaryIO) -> None:
    """The copy is made beside the database, because a container's /tmp is in memory."""
    _existing_version(path)
    with _explained("write the backup"), tempfile.TemporaryDirectory(dir=path.parent) as room:
        back_up(path, copy := Path(room) / "backup")
        with copy.open("rb") as made:
            shutil.copyfileobj(made, out)
        out.flush()


def restore_from_stream(backup: BinaryIO, path: Path) -> Path | None:
    """As `restore`."""
    with _explained(f"restore the database {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as room:
            with (copy := Path(room) / "standard-input").open("wb") as received:
                shutil.copyfileobj(backup, received)
            return restore(copy, path)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # Not every file system offers it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _connect(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(path, isolation_level=None))


@contextmanager
def _explained(task: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot {task}: {error.strerror}") from error
    except sqlite3.Error as error:
        raise StoreError(f"Cannot {task}: {error}") from error


def _lock(held: ExitStack, path: Path) -> None:
    # SQLite's own lock on a second file: it is portable, and ends with the process.
    lock_file = f"{path.resolve()}.lock"
    lock = held.enter_context(closing(sqlite3.connect(lock_file, timeout=0, isolation_level=None)))
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(f"Another samedeal server is using {path}") from None


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise StoreError(
            f"samedeal needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}"
        )


def _existing_version(path: Path) -> int:
    _require_recent_sqlite()
    with _explained(f"open the database {path}"):
        if path.is_file():
            with _connect(path) as db:
                if version := _version(db, path):
                    return version
    raise StoreError(f"There is no samedeal database at {path}")


def _version(db: sqlite3.Connection, path: Path) -> int:
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    used = owner or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if used and owner != _APPLICATION_ID:
        raise StoreError(f"{path} is a database, but not samedeal's")
    # SQLite takes a file of one byte for an empty database.
    if path.stat().st_size == 1:
        raise StoreError(f"{path} is not a database")
    if version > len(migrations()):
        raise StoreError(f"{path} is from a newer release of samedeal: upgrade to open it")
    return version


def _migrate(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that after a failure the earlier release still opens the file."""
    if scripts := migrations()[version:]:
        latest = version + len(scripts)
        stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {latest};"
        db.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts, stamp, "COMMIT;"]))
