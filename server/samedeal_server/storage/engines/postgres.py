"""The database on PostgreSQL, which several nodes can share."""

import itertools
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import lru_cache, partial
from typing import Any

import asyncpg

from samedeal_server.base.signals import ANY, Kind, SendSignal, Signal
from samedeal_server.storage.engines import postgres_schema
from samedeal_server.storage.engines.database import (
    LOCK_PATIENCE_S,
    SWEPT_AT_ONCE,
    BadWrite,
    Row,
    StoreError,
    insertion,
)
from samedeal_server.storage.engines.postgres_signals import SignalChannel
from samedeal_server.storage.engines.postgres_url import read_url

NO_EPOCH = -1

_TIMEOUT_S = 5
_TURN = int.from_bytes(b"dealturn")
_SETTINGS = {
    "application_name": "samedeal",
    # A node that is paused in a transaction must not hold up the others, or its own takeover.
    "idle_in_transaction_session_timeout": "2500",
    # Every statement is meant to go by an index. The default cost, which is for spinning disks,
    # has the planner read all the players to find a few hundred.
    "random_page_cost": "1.1",
}
# The row lock makes a takeover, which deletes the row, wait for this write or else fail it.
_OWNER = "SELECT 1 FROM nodes WHERE epoch = $1 FOR KEY SHARE"
# In autocommit, so that a node which is paused after sending it holds no lock.
_APPEND = (
    "INSERT INTO journal SELECT * FROM unnest($2::text[], $3::bigint[], $4::bytea[]) "
    f"WHERE EXISTS ({_OWNER})"
)
_SWEEP = (
    "DELETE FROM journal WHERE ctid = ANY(ARRAY(SELECT journal.ctid FROM journal "
    "JOIN races ON id = race LIMIT $1))"
)
_FENCED = "This node no longer owns its rooms"


class _Connection:
    def __init__(self, raw: Any) -> None:
        self.raw = raw
        self.signals: set[Signal] = set()

    async def read(self, sql: str, *values: Any) -> list[Row]:
        rows: list[Row] = await self.raw.fetch(_numbered(sql), *_storable(values))
        return rows

    async def write(self, sql: str, *values: Any) -> None:
        await self.raw.execute(_numbered(sql), *_storable(values))

    async def write_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            await self.raw.executemany(_numbered(sql), [_storable(row) for row in rows])

    async def insert_many(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            await self.write_many(insertion(table, len(rows[0])), rows)

    async def forget_journals(self, races: Sequence[str], entries: int) -> None:
        if entries <= SWEPT_AT_ONCE:
            await self.raw.execute("DELETE FROM journal WHERE race = ANY($1)", races)

    def signal(self, kind: Kind, key: str = ANY) -> None:
        self.signals.add(Signal(kind, key))

    async def take_turn(self) -> None:
        # A paused node may hold the turn for longer than a move otherwise waits for a lock.
        patient = "set_config('lock_timeout', '0', true)"
        await self.raw.execute(f"SELECT {patient}, pg_advisory_xact_lock($1)", _TURN)


class Postgres:
    rooms_at_once = 500

    def __init__(self, dsn: str, pools: Sequence["asyncpg.Pool[Any]"]) -> None:
        self.epoch = NO_EPOCH
        self.failing = False
        self.on_signal: SendSignal = lambda _: None
        connect = partial(
            asyncpg.connect,
            dsn,
            timeout=_TIMEOUT_S,
            command_timeout=_TIMEOUT_S,
            server_settings=_SETTINGS,
        )
        self._channel = SignalChannel(connect, self._send_signal)
        self._on_doubt: Callable[[], None] | None = None
        # Each kind of work has its own connections, so that it never waits behind another kind.
        self._pools = self._owner, self._general, self._browser, self._lease = tuple(pools)

    @classmethod
    async def open(cls, url: str, *, serving: bool = True) -> "Postgres":
        """A server creates and migrates the tables. An operator's command does not."""
        target = read_url(url)
        async with postgres_schema.connect(target) as connection:
            await postgres_schema.prepare(connection, migrate=serving)
        return cls(target.dsn, await open_pools(target.dsn))

    def write_as(self, epoch: int, on_doubt: Callable[[], None] | None = None) -> None:
        """From now on, write rooms as this epoch's owner.

        `on_doubt` is called if the outcome of such a write is unknown. The write could still land
        later, and only giving up the epoch rules that out.
        """
        self.epoch, self._on_doubt = epoch, on_doubt

    async def close(self) -> None:
        self._channel.close()
        for pool in self._pools:
            pool.terminate()

    async def read(self, sql: str, *values: Any) -> list[Row]:
        async with _borrow(self._general) as connection:
            return await connection.read(sql, *values)

    async def run_for_lease(self, sql: str, *values: Any) -> list[Row]:
        """One statement, in autocommit."""
        async with _borrow(self._lease) as connection:
            return await connection.read(sql, *values)

    @asynccontextmanager
    async def snapshot(self, *, urgent: bool = False) -> AsyncIterator[_Connection]:
        pool = self._general if urgent else self._browser
        async with _borrow(pool, "BEGIN ISOLATION LEVEL REPEATABLE READ") as connection:
            yield connection

    @asynccontextmanager
    async def transaction(self, *, as_owner: bool = False) -> AsyncIterator[_Connection]:
        epoch, begin = self.epoch, "BEGIN ISOLATION LEVEL READ COMMITTED"
        if as_owner and epoch == NO_EPOCH:
            raise StoreError(_FENCED)
        signals: set[Signal] = set()
        try:
            async with _borrow(self._owner if as_owner else self._general, begin) as connection:
                if as_owner and not await connection.raw.fetch(_OWNER, epoch):
                    raise StoreError(_FENCED)
                connection.signals = signals
                yield connection
                await self._channel.notify(connection.raw, signals)
        except StoreError as error:
            self._failed(error, epoch if as_owner else None)
            raise
        finally:  # A failed commit may still have gone through.
            while signals:
                self.on_signal(signals.pop())

    async def missed_signals(self) -> bool:
        return await self._channel.missed_signals()

    def _send_signal(self, signal: Signal) -> None:
        self.on_signal(signal)

    async def append(self, entries: Sequence[Row]) -> None:
        if (epoch := self.epoch) == NO_EPOCH:
            raise StoreError(_FENCED)
        try:
            async with _borrow(self._owner) as connection:
                status = await connection.raw.execute(_APPEND, epoch, *zip(*entries, strict=True))
            if status.endswith(" 0"):
                raise StoreError(_FENCED)
        except StoreError as error:
            self._failed(error, epoch)
            raise

    async def sweep(self) -> bool:
        async with _borrow(self._browser) as connection:
            status: str = await connection.raw.execute(_SWEEP, SWEPT_AT_ONCE)
        return not status.endswith(" 0")

    def _failed(self, error: StoreError, epoch: int | None) -> None:
        if not isinstance(error, BadWrite):
            self.failing = True
            if epoch == self.epoch and self._on_doubt:
                self._on_doubt()


async def open_pools(dsn: str) -> list["asyncpg.Pool[Any]"]:
    """Those that `Postgres` takes, in its order. They connect only as they are used."""
    for_moves = {**_SETTINGS, "lock_timeout": str(round(LOCK_PATIENCE_S * 1000))}
    sizes = ((3, for_moves), (4, _SETTINGS), (2, _SETTINGS), (1, _SETTINGS))
    return [await _pool(dsn, size, settings) for size, settings in sizes]


async def _pool(url: str, size: int, settings: dict[str, str]) -> "asyncpg.Pool[Any]":
    async def durable(connection: Any) -> None:
        setting = "'synchronous_commit'"
        await connection.execute(
            f"SELECT set_config({setting}, 'on', false) WHERE current_setting({setting}) = 'off'"
        )

    async def as_it_is(_: Any) -> None:
        """Nothing here leaves state in a session, so the usual reset is a wasted round trip."""

    return await asyncpg.create_pool(
        url,
        min_size=0,
        max_size=size,
        timeout=_TIMEOUT_S,
        command_timeout=_TIMEOUT_S,
        server_settings=settings,
        init=durable,
        reset=as_it_is,
    )


@asynccontextmanager
async def _borrow(pool: "asyncpg.Pool[Any]", begin: str = "") -> AsyncIterator[_Connection]:
    try:
        raw = await pool.acquire(timeout=_TIMEOUT_S)
        try:
            if begin:
                await raw.execute(begin)
            yield _Connection(raw)
            if begin:
                await raw.execute("COMMIT")
        except BaseException:
            # That rolls back too, and unlike anything politer it cannot wait on a dead network.
            with suppress(asyncpg.InterfaceError):  # It broke, and the pool has taken it back.
                raw.terminate()
            raise
        finally:
            await pool.release(raw)
    except (asyncpg.IntegrityConstraintViolationError, asyncpg.DataError) as error:
        raise BadWrite(f"The database refused a statement: {type(error).__name__}") from None
    except postgres_schema.FAILURES as error:
        raise StoreError(f"The database failed: {postgres_schema.reason(error)}") from None


@lru_cache(1024)
def _numbered(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


def _storable(values: Row) -> list[Any]:
    """PostgreSQL's text cannot hold a NUL. No id has one, so such a lookup still finds nothing."""
    return [value.replace("\0", "\ufffd") if type(value) is str else value for value in values]
