"""What the store needs of an SQL engine. Statements are written once, with `?` for each value."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from importlib.resources import files
from typing import Any, Protocol, TypeAlias, TypeVar

from samedeal_protocol.errors import Refused, SamedealError
from samedeal_server.base.signals import ANY, Kind, SendSignal

Row: TypeAlias = Sequence[Any]
_Item = TypeVar("_Item")

# How long a server's write waits for a lock that another program holds. An operator's command
# holds one for far less.
LOCK_PATIENCE_S = 1.5

# Deleting so many of the journal's rows holds up other writes for a few milliseconds.
SWEPT_AT_ONCE = 5000

_CHUNK = 500


class StoreError(SamedealError):
    """The database failed. Whether a write took effect is unknown."""


class BadWrite(StoreError):
    """The database works, but refused this transaction. Nothing of it took effect."""


class Reader(Protocol):
    async def read(self, sql: str, *values: Any) -> list[Row]: ...


class Transaction(Reader, Protocol):
    async def write(self, sql: str, *values: Any) -> None: ...

    async def write_many(self, sql: str, rows: Sequence[Row]) -> None:
        """Run the statement once for each row."""

    async def insert_many(self, table: str, rows: Sequence[Row]) -> None:
        """Add the rows. If they lack some columns, name theirs: `results (race, player)`."""

    async def forget_journals(self, races: Sequence[str], entries: int) -> None:
        """Delete the journals of these races, which have just closed.

        `entries` is about how many rows they have between them. Past `SWEPT_AT_ONCE`, the work is
        left to `Database.sweep`.
        """

    def signal(self, kind: Kind, key: str = ANY) -> None:
        """Once this transaction has ended, tell every server what it may have changed."""

    async def take_turn(self) -> None:
        """Wait for every other transaction that did this. Do it before reading what you change."""


class Database(Reader, Protocol):
    """Every method may raise StoreError. A write has reached the disk when it returns."""

    epoch: int  # The number under which this server owns its rooms.
    rooms_at_once: int  # How many rooms are best read back in one query.
    failing: bool  # Set when a write fails. Whoever finds that it works again clears it.
    on_signal: SendSignal  # It is given the signals of every transaction that it hears of.

    def snapshot(self, *, urgent: bool = False) -> AbstractAsyncContextManager[Reader]:
        """Reads that agree with each other. Long ones never hold up `read`, or a write.

        `urgent` is for what a round waits on. It has a queue of its own, apart from all browsing.
        """

    def transaction(self, *, as_owner: bool = False) -> AbstractAsyncContextManager[Transaction]:
        """With `as_owner`, it fails unless this server's epoch still holds."""

    async def append(self, entries: Sequence[Row]) -> None:
        """Add rows to the journal, as their owner, in one statement."""

    async def sweep(self) -> bool:
        """Delete a few of the journal's rows that closings left. Returns whether more may be."""

    async def missed_signals(self) -> bool:
        """Whether another process may have written unheard since the last call. It is cheap."""

    async def close(self) -> None: ...


def migrations() -> list[str]:
    """The scripts in order. A database's version is how many of them it has had."""
    scripts = (files("samedeal_server.storage") / "migrations").iterdir()
    ordered = sorted((s for s in scripts if s.name.endswith(".sql")), key=lambda s: s.name)
    return [script.read_text("utf-8") for script in ordered]


async def read_among(
    reader: Reader, sql: str, keys: Sequence[Any], *before: Any, at_once: int = _CHUNK
) -> list[Row]:
    """Run a query with `IN (...)` for any number of keys. `before` are its earlier values."""
    rows: list[Row] = []
    for chunk in chunks(keys, at_once):
        rows += await reader.read(sql.replace("...", ",".join("?" * len(chunk))), *before, *chunk)
    return rows


@asynccontextmanager
async def in_turn(db: Database) -> AsyncIterator[Transaction]:
    """A transaction that has taken its turn. It may raise Refused, but only before it writes.

    The refusal is raised after the commit, because a rollback costs PostgreSQL a connection.
    """
    refusal = None
    async with db.transaction() as tx:
        await tx.take_turn()
        try:
            yield tx
        except Refused as refused:
            refusal = refused
    if refusal:
        raise refusal


def insertion(table: str, columns: int, rows: int = 1) -> str:
    """A statement that inserts so many rows of so many values."""
    return f"INSERT INTO {table} VALUES " + ",".join([f"({','.join('?' * columns)})"] * rows)


def chunks(items: Sequence[_Item], size: int) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))
