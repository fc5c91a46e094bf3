"""A SQLite file: making sure that it is ours alone, bringing it up to date, and copying it."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import BinaryIO

from samedeal_server.storage.engines.database import StoreError, migrations
from samedeal_server.storage.engines.site import READ_SITE, WRITE_SITE, Site

# On macOS a plain fsync leaves the data in the drive's cache. Elsewhere `fullfsync` does nothing.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
# A backup has this table. It stops being true once the file is used as a database.
_DROP_CHECKSUM = "DROP TABLE IF EXISTS backup_checksum"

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
            db.execute(_DROP_CHECKSUM)
        return held.pop_all()


def require_current(path: Path) -> None:
    """Raise StoreError unless the file is a database of this release."""
    if _existing_version(path) < len(migrations()):
        raise StoreError(f"{path} is from an older release: run the server on it once first")


def back_up(path: Path, out: Path) -> None:
    """Copy the database as it is at one moment, while a server may be using it."""
    version = _existing_version(path)
    if os.path.lexists(out):
        raise StoreError(f"{out} exists already: name a new file")
    with _explained(f"write the backup {out}"), tempfile.TemporaryDirectory(dir=out.parent) as room:
        draft = Path(room) / "draft"
        _copy(path, draft)
        # An earlier release would keep the table in its database, where it would become false.
        if version == len(migrations()):
            with _connect(draft) as db:
                db.execute("CREATE TABLE backup_checksum AS SELECT ? AS sha256", (_checksum(db),))
        _move_durably(draft, out)


def restore(backup: Path, path: Path) -> Path | None:
    """Make the database a copy of the backup. Returns where the one that was there has gone.

    The site keeps its protections, even if the backup is from a time without them.
    """
    version = _existing_version(backup)
    if path.is_dir() or (path.exists() and path.samefile(backup)):
        raise StoreError(f"{path} cannot be replaced by {backup}: give --db the database's file")
    with ExitStack() as held, _explained(f"restore the database {path}"):
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        _lock(held, path)
        draft = Path(held.enter_context(tempfile.TemporaryDirectory(dir=path.parent))) / "draft"
        _copy(backup, draft)
        if (present := _site_of(path)) != Site():
            with _connect(draft) as db:
                _migrate(db, version)
                site = Site.from_rows(db.execute(READ_SITE).fetchall()).with_protections_of(present)
                db.execute("DELETE FROM site")
                db.execute(WRITE_SITE, site.as_row())
                db.commit()
        names = (Path(f"{path}.replaced-{number}") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        # SQLite would apply a log that a crash left behind to the copy, and ruin it.
        for suffix in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        _move_durably(draft, path)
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


def require_whole(path: Path) -> None:
    """Raise StoreError if the file is damaged.

    SQLite checks only its own structure. It takes a backup's checksum to notice a changed value.
    """
    with _explained(f"read {path}"), _connect(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise StoreError(f"{path} is damaged: {verdict.splitlines()[-1]}")
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup_checksum'").fetchone():
            stored = db.execute("SELECT * FROM backup_checksum").fetchall()
            if stored != [(_checksum(db),)]:
                raise StoreError(f"{path} is damaged: it has changed since the backup was made")


def _site_of(path: Path) -> Site:
    """The defaults for a file that cannot say. It is only read, because it may be a damaged one."""
    uri = f"{path.resolve().as_uri()}?mode=ro"
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(uri, uri=True)) as db:
        return Site.from_rows(db.execute(READ_SITE).fetchall())
    return Site()


def _copy(path: Path, draft: Path) -> None:
    require_whole(path)
    draft.touch(mode=0o600)
    with _connect(path) as db:
        db.execute("VACUUM INTO ?", (str(draft),))
    with _connect(draft) as db:
        db.execute(_DROP_CHECKSUM)
    require_whole(draft)


def _checksum(db: sqlite3.Connection) -> bytes:
    """Of the version, the schema and every row."""
    schema = "FROM sqlite_master WHERE name != 'backup_checksum'"
    tables = db.execute(f"SELECT name {schema} AND type = 'table' ORDER BY name").fetchall()
    queries = ["PRAGMA user_version", f"SELECT name, sql {schema} ORDER BY name"]
    queries += [f'SELECT * FROM "{table}" NOT INDEXED' for (table,) in tables]
    digest = sha256()
    for query in queries:
        for row in db.execute(query):
            digest.update(ascii(row).encode())  # Unlike repr, it is the same in every Python.
    return digest.digest()


def _move_durably(draft: Path, to: Path) -> None:
    _flush(draft)  # VACUUM INTO does not.
    draft.rename(to)
    if os.name == "posix":
        _flush(to.parent)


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
    except UnicodeDecodeError as error:  # SQLite's own message quotes the damaged bytes.
        raise StoreError(f"Cannot {task}: it is damaged") from error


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
    # It also reads the missing end of a page as zeros. After a crash, its log may have that page.
    (page_size,) = db.execute("PRAGMA page_size").fetchone()
    wal = Path(f"{path.resolve()}-wal")
    if path.stat().st_size % page_size and not (wal.exists() and wal.stat().st_size):
        raise StoreError(f"{path} is damaged: it has been cut short, or added to")
    if version > len(migrations()):
        raise StoreError(f"{path} is from a newer release of samedeal: upgrade to open it")
    return version


def _migrate(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that after a failure the earlier release still opens the file."""
    if scripts := migrations()[version:]:
        latest = version + len(scripts)
        stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {latest};"
        db.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts, stamp, "COMMIT;"]))
