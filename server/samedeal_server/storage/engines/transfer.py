"""Copies a SQLite database into an empty PostgreSQL one."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path
from typing import Any

from samedeal_server.storage.engines import postgres_schema, sqlite_file
from samedeal_server.storage.engines.database import Row, StoreError
from samedeal_server.storage.engines.postgres_url import read_url

_ROWS_AT_ONCE = 5000


async def transfer(path: Path, url: str) -> dict[str, int]:
    """Returns the rows in each table. It is one transaction, committed only if the copy agrees."""
    sqlite_file.require_current(path)
    sqlite_file.require_whole(path)
    try:
        # The claim keeps a server from changing the file meanwhile.
        with sqlite_file.claim(path), closing(sqlite3.connect(path)) as source:
            source.execute("BEGIN")
            tables = _tables(source)
            async with postgres_schema.connect(read_url(url)) as target, target.transaction():
                await postgres_schema.prepare(target, migrate=True)
                await target.execute(f"LOCK {', '.join(tables)}")
                for table in tables:
                    if await target.fetch(f"SELECT 1 FROM {table} LIMIT 1"):
                        raise StoreError(f"The PostgreSQL database is not empty: it has {table}")
                counts = {table: await _copy(source, target, table) for table in tables}
                # What SQLite had yet to sweep away.
                await target.execute("DELETE FROM journal USING races WHERE id = race")
                return counts
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read {path}: {error}") from error


def _tables(source: sqlite3.Connection) -> list[str]:
    """Each comes after those that its rows refer to."""
    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    referred = 'SELECT "table" FROM pragma_foreign_key_list(?)'
    graph = {
        name: [other for (other,) in source.execute(referred, (name,))]
        for (name,) in source.execute(listing).fetchall()
    }
    return list(TopologicalSorter(graph).static_order())


async def _copy(source: sqlite3.Connection, target: Any, table: str) -> int:
    sent, count, cursor = 0, 0, source.execute(f"SELECT * FROM {table}")
    while rows := cursor.fetchmany(_ROWS_AT_ONCE):
        await target.copy_records_to_table(table, records=rows)
        sent, count = sent + _digest(rows), count + len(rows)
    stored, copy = 0, await target.cursor(f"SELECT * FROM {table}")
    while rows := await copy.fetch(_ROWS_AT_ONCE):
        stored += _digest(rows)
    if stored != sent:
        raise StoreError(f"The copy of {table} differs from the original, so nothing was kept")
    for (column,) in await target.fetch(
        "SELECT attname FROM pg_attribute "
        "WHERE attrelid = $1::text::regclass AND attidentity = 'd'",
        table,
    ):
        sequence = f"pg_get_serial_sequence('{table}', '{column}')"
        await target.execute(f"SELECT setval({sequence}, MAX({column})) FROM {table}")
    return count


def _digest(rows: Iterable[Row]) -> int:
    """A sum, so that the order of the rows does not matter."""
    return sum(int.from_bytes(sha256(repr(tuple(row)).encode()).digest()) for row in rows)
