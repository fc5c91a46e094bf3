"""The database on SQLite: one writer, and readers that see only what is committed."""

import asyncio
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import aiosqlite

from samedeal_server.base.signals import ANY, Kind, SendSignal, Signal
from samedeal_server.storage.engines import sqlite_file
from samedeal_server.storage.engines.database import (
    LOCK_PATIENCE_S,
    SWEPT_AT_ONCE,
    BadWrite,
    Row,
    StoreError,
    chunks,
    insertion,
)

# The results of a big race change over a thousand pages. With these, each is written only once.
_IN_MEMORY_UNTIL_THE_COMMIT = "PRAGMA temp_store = MEMORY; PRAGMA cache_spill = 4000"
_FOR_WRITING = (
    f"{sqlite_file.DURABLE}; {_IN_MEMORY_UNTIL_THE_COMMIT}; "
    "PRAGMA foreign_keys = ON; PRAGMA busy_timeout = 0"
)
_FOR_READING = f"{sqlite_file.DURABLE}; PRAGMA query_only = 1"  # The last to close checkpoints.
_USUAL_VALUES = 999  # In a statement.
_MOST_VALUES = 7500
_SHORTEST_SWEEP = 200
_SWEPT_FOR_EACH_ENTRY = 3
_COMMAND_PATIENCE_S = 10  # Nobody's move waits on an operator's command.
_TRY_AGAIN_S = 0.005
# A commit that finds so many pages in the log copies them into the file, while all writes wait.
_USUAL_PAGES, _MOST_PAGES = 1000, 32_000
_MANY_ROWS = 200  # A transaction that changes so many leaves that copying to another connection.
COPY_EVERY_S = 0.1


class _Connection:
    def __init__(self, connection: aiosqlite.Connection, patience_s: float) -> None:
        self.raw = connection
        self._patience_s = patience_s
        self._locked_from = self._locked_until = -math.inf  # When the file was found locked.
        self.turn = asyncio.Lock()  # Tasks on one connection would share one transaction.
        self._swept: int = 0  # The journal's row that the sweep has reached.
        self.unswept = 0  # How many rows it has yet to look at.
        self.signals: dict[Signal, None] = {}  # Those of the transaction in hand, in order.

    async def read(self, sql: str, *values: Any) -> list[Row]:
        return list(await self.raw.execute_fetchall(sql, values))

    async def write(self, sql: str, *values: Any) -> None:
        await self.raw.execute_fetchall(sql, values)

    async def write_when_free(self, sql: str, *values: Any) -> None:
        """Run a statement that takes the file's lock, which another process may be holding.

        SQLite's own waiting would begin anew for each write in the queue. Here they share one
        wait, and after it they fail at once for as long as the lock is held.
        """
        while True:
            try:
                await self.write(sql, *values)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                now = time.monotonic()
                if now - self._locked_until > self._patience_s:  # This may be another lock.
                    self._locked_from = now
                self._locked_until = now
                if now - self._locked_from >= self._patience_s:
                    raise
                await asyncio.sleep(_TRY_AGAIN_S)
            else:
                self._locked_until = -math.inf
                return

    async def write_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            await self.raw.executemany(sql, rows)

    async def insert_many(self, table: str, rows: Sequence[Row]) -> None:
        # Many rows go in each statement, as executemany takes the interpreter's lock for every row.
        columns = len(rows[0]) if rows else 1
        for some in chunks(rows, _USUAL_VALUES // columns):
            await self.write(insertion(table, columns, len(some)), *chain.from_iterable(some))

    async def forget_journals(self, races: Sequence[str], entries: int) -> None:
        """A race's rows are all over the table. So each closing sweeps the next stretch of it.

        The stretch is a few times longer than what the closing leaves, so the sweep keeps up.
        """
        self.unswept += max(_SHORTEST_SWEEP, _SWEPT_FOR_EACH_ENTRY * entries)
        await self.sweep()

    async def sweep(self) -> None:
        length = min(self.unswept, SWEPT_AT_ONCE)
        self.unswept -= length
        sql = "SELECT rowid FROM journal WHERE rowid > ? ORDER BY rowid LIMIT 1 OFFSET ?"
        end = await self.read(sql, self._swept, length)
        await self.write(
            "DELETE FROM journal WHERE rowid > ? AND rowid <= ? "
            "AND EXISTS (SELECT 1 FROM races WHERE id = race)",
            self._swept,
            end[0][0] if end else 2**62,
        )
        self._swept = end[0][0] if end else 0

    def signal(self, kind: Kind, key: str = ANY) -> None:
        self.signals[Signal(kind, key)] = None

    async def take_turn(self) -> None:
        """There is nothing to wait for, because SQLite has only one writer at a time."""

    @asynccontextmanager
    async def within(self, begin: str) -> AsyncIterator["_Connection"]:
        async with self.turn:
            try:
                await self.write_when_free(begin)
                yield self
                await self.raw.commit()
            except BaseException:
                # Even a cancelled statement runs, so the next task must not inherit it.
                await self.raw.rollback()
                raise


class Sqlite:
    epoch = 0
    rooms_at_once = _MOST_VALUES // 3  # Each reading scans the whole journal.

    def __init__(self, connections: Sequence[_Connection], held: AsyncExitStack) -> None:
        self.failing = False
        self.on_signal: SendSignal = lambda _: None
        self._data_version = None
        self._writer, self._reader, self._urgent, self._browser, self._copier = connections
        self._copying: asyncio.Task[None] | None = None
        self._more_to_copy = False
        self._held = held
        self._others_turn = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path, *, serving: bool = True) -> "Sqlite":
        """A server creates, locks and migrates the file. An operator's command does none of it."""
        async with AsyncExitStack() as held:
            if serving:
                held.enter_context(sqlite_file.claim(path))
            else:
                sqlite_file.require_current(path)
            connections = []
            patience_s = LOCK_PATIENCE_S if serving else _COMMAND_PATIENCE_S
            for pragmas in (_FOR_WRITING, *[_FOR_READING] * 4):
                raw = await held.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                await raw.executescript(pragmas)
                connections.append(_Connection(raw, patience_s))
            return cls(connections, held.pop_all())

    async def close(self) -> None:
        if self._copying:
            self._copying.cancel()
        await self._held.aclose()

    async def read(self, sql: str, *values: Any) -> list[Row]:
        try:
            return await self._reader.read(sql, *values)
        except sqlite3.Error as error:
            raise StoreError(f"The database could not be read: {error}") from error

    @asynccontextmanager
    async def snapshot(self, *, urgent: bool = False) -> AsyncIterator[_Connection]:
        try:
            async with (self._urgent if urgent else self._browser).within("BEGIN") as connection:
                yield connection
        except sqlite3.Error as error:
            raise StoreError(f"The database could not be read: {error}") from error

    @asynccontextmanager
    async def transaction(self, *, as_owner: bool = False) -> AsyncIterator[_Connection]:
        # The lock on the file makes this server the owner of every room. Other writes line up
        # apart, so that a room's commit waits for at most one of them.
        turn = nullcontext() if as_owner else self._others_turn
        signals: dict[Signal, None] = {}
        try:
            async with turn, self._writer.within("BEGIN IMMEDIATE") as connection:
                connection.signals, rows_before = signals, connection.raw.total_changes
                yield connection
                if connection.raw.total_changes - rows_before >= _MANY_ROWS:
                    await self._copy_log_apart()
        except sqlite3.Error as error:
            raise self._failure(error) from error
        finally:  # A failed commit may still have gone through.
            while signals:
                self.on_signal(signals.popitem()[0])

    async def _copy_log_apart(self) -> None:
        self._more_to_copy = True
        if not self._copying:
            self._copying = asyncio.create_task(self._copy_log())
            await self._writer.write(f"PRAGMA wal_autocheckpoint = {_MOST_PAGES}")

    async def _copy_log(self) -> None:
        """It goes on until the big transactions stop, and no reader holds their pages back."""
        with suppress(sqlite3.Error):  # The writer's next checkpoint meets the same fault.
            while self._more_to_copy:
                await asyncio.sleep(COPY_EVERY_S)
                self._more_to_copy = False
                ((_, pages, copied),) = await self._copier.read("PRAGMA wal_checkpoint(PASSIVE)")
                self._more_to_copy |= pages - copied > _USUAL_PAGES
        self._copying = None
        await self._writer.write(f"PRAGMA wal_autocheckpoint = {_USUAL_PAGES}")

    async def missed_signals(self) -> bool:
        """On the writer's connection, the number changes only when another process commits."""
        try:
            ((version,),) = await self._writer.read("PRAGMA data_version")
        except sqlite3.Error as error:
            raise StoreError(f"The database could not be read: {error}") from error
        before, self._data_version = self._data_version, version
        return bool(version != before)

    async def append(self, entries: Sequence[Row]) -> None:
        # Padded to a power of two, so that a few statements serve, and each is prepared once.
        rows = 1 << (len(entries) - 1).bit_length()
        if 3 * rows > _MOST_VALUES:
            async with self.transaction(as_owner=True) as tx:
                await tx.insert_many("journal", entries)
            return
        values = [*chain.from_iterable(entries), *[0] * 3 * (rows - len(entries))]
        try:
            async with self._writer.turn:
                await self._writer.write_when_free(_append(rows), *values)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    async def sweep(self) -> bool:
        if self._writer.unswept:
            async with self.transaction() as tx:
                await tx.sweep()
        return self._writer.unswept > 0

    def _failure(self, error: sqlite3.Error) -> StoreError:
        if isinstance(error, sqlite3.IntegrityError):
            return BadWrite(f"The database refused a write: {error}")
        self.failing = True
        return StoreError(f"The database could not be written: {error}")


@cache
def _append(rows: int) -> str:
    values = ",".join(["(?, ?, ?)"] * rows)
    return f"INSERT INTO journal SELECT * FROM (VALUES {values}) WHERE column1 IS NOT 0"
