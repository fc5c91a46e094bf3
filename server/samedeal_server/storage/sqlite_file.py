"""Opening a SQLite file: making sure that it is ours alone, and bringing it up to date."""

import sqlite3
from contextlib import ExitStack, closing
from importlib.resources import files
from pathlib import Path

from samedeal_server.storage.store import StoreError

_APPLICATION_ID = int.from_bytes(b"deal")


def claim(path: Path) -> ExitStack:
    """Lock and migrate the file, creating it if need be. Close the result to release the lock.

    Raises StoreError, with the file untouched, if it is foreign, newer or in use.
    """
    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # It holds the cards of races in play.
            with closing(sqlite3.connect(path, isolation_level=None)) as db:
                _version(db, path)
                _lock(held, path)
                db.execute("PRAGMA journal_mode = WAL")
                _migrate(db, _version(db, path))
        except OSError as error:
            raise StoreError(f"Cannot open the database {path}: {error.strerror}") from error
        except sqlite3.Error as error:
            raise StoreError(f"Cannot open the database {path}: {error}") from error
        return held.pop_all()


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


def _version(db: sqlite3.Connection, path: Path) -> int:
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    if owner != _APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError(f"{path} is a database, but not samedeal's")
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(_migrations()):
        raise StoreError(f"{path} is from a newer release of samedeal: upgrade to open it")
    return version


def _migrate(db: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(_migrations()[version:], version + 1):
        stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number};"
        db.executescript(f"BEGIN IMMEDIATE;\n{script}\n{stamp} COMMIT;")


def _migrations() -> list[str]:
    scripts = (files("samedeal_server.storage") / "migrations").iterdir()
    ordered = sorted((s for s in scripts if s.name.endswith(".sql")), key=lambda s: s.name)
    return [script.read_text("utf-8") for script in ordered]
