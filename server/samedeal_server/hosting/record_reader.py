"""Reads records without holding up the races, though one can be a thousand times the usual size.

A short record is handled on the event loop. Of a long one, the loop sees only a header, which is
the record without its moves. Whatever needs the moves is done in a worker process.
"""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from msgspec.structs import replace

from samedeal_protocol.errors import Refused, SamedealError
from samedeal_protocol.records import Record
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.refusals import unavailable
from samedeal_server.base.shared_work import SharedWork
from samedeal_server.base.turns import FairLine, Groups, Turns
from samedeal_server.storage import packing
from samedeal_server.storage.races.races import Absence, RaceStore

_Details = TypeVarTuple("_Details")
_Result = TypeVar("_Result")

# So many moves count as one more query. A record with fewer is a short one.
LONG_FROM_MOVES = 2000


class OpenRecord(NamedTuple):
    record: Record  # It has today's names and voids. If it is long, it is only a header.
    move_counts: dict[str, int]  # By player.
    long: bool
    address: str  # Addresses take turns at the work on long records.


class _Refusal(NamedTuple):
    """A `Refused` on its way back from the worker, which takes any exception for a bug."""

    code: str
    message: str


def pruned() -> Refused:
    return Refused("not_found", "This server no longer keeps that race's moves")


class RecordReader:
    def __init__(
        self,
        races: RaceStore,
        queries: RateLimit,
        run_in_worker: Callable[..., Awaitable[Any]],
        most_jobs: int | None,
    ) -> None:
        self._races = races
        self._queries = queries
        self._run_in_worker = run_in_worker
        self._turns: Turns[Groups] = Turns(most_jobs, FairLine())
        self._jobs: SharedWork[Any] = SharedWork()

    async def open(self, race: str, address: str, *, paid: bool) -> OpenRecord | Absence:
        """Unless it has, the address pays for a long record before it is read. Raises Refused."""
        if queries := await self._races.size(race) // LONG_FROM_MOVES:
            if not paid:
                self._charge(address, queries)
            header, move_counts = await self._share(address, race, _header)
            header = await self._races.up_to_date(header)
            return OpenRecord(header, move_counts, long=True, address=address)
        found = await self._races.record(race)
        if not isinstance(found, Record):
            return found
        return OpenRecord(found, _move_counts(found), long=False, address=address)

    async def make(
        self,
        opened: OpenRecord,
        work: Callable[[Record, *_Details], _Result],
        *details: *_Details,
    ) -> _Result:
        """Call a pure function with the whole record and hashable details. Raises Refused."""
        if not opened.long:
            return work(opened.record, *details)
        # The header is part of the job, so nobody shares an answer from before a rename or a void.
        header = packing.pack(opened.record)
        race = opened.record.race
        made = await self._share(opened.address, race, _work_on_whole, header, work, *details)
        if isinstance(made, _Refusal):
            raise Refused(*made)
        return cast(_Result, made)

    def _charge(self, address: str, queries: int) -> None:
        # Requests that came together were all let in before any had run the address into debt.
        if self._queries.spent(address) > 1:
            self._queries.check(address)
        self._queries.charge(address, queries)

    async def _share(self, address: str, race: str, *job: Hashable) -> Any:
        return await self._jobs.run((race, *job), partial(self._run, address, race, *job))

    async def _run(self, address: str, race: str, function: Hashable, *details: Hashable) -> Any:
        # A job that waits for its turn holds no record, and a connection has only one request.
        async with self._turns.take((address,)):
            if (packed := await self._races.packed(race)) is None:
                raise pruned()
            try:
                return await self._run_in_worker(function, packed, *details)
            except SamedealError:
                raise unavailable("Reading that record was interrupted") from None


def _move_counts(record: Record) -> dict[str, int]:
    return {row.player: len(row.moves) for row in record.players}


def _header(packed: bytes) -> tuple[Record, dict[str, int]]:
    record = packing.unpack_record(packed)
    players = [replace(row, moves=[]) for row in record.players]
    return replace(record, players=players), _move_counts(record)


def _work_on_whole(
    packed: bytes, packed_header: bytes, work: Callable[..., object], *details: object
) -> object:
    header = packing.unpack_header(packed_header)
    seats = zip(header.players, packing.unpack_record(packed).players, strict=True)
    players = [replace(row, moves=stored.moves) for row, stored in seats]
    try:
        return work(replace(header, players=players), *details)
    except Refused as refused:
        return _Refusal(refused.code, refused.message)
