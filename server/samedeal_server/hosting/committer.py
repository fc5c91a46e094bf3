"""The one writer. Nothing leaves the server before the writes that led to it are on disk."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, TypeAlias, TypeVarTuple

from msgspec import Struct

from samedeal_protocol.errors import Refused
from samedeal_server.base.meters import Meters
from samedeal_server.base.refusals import unavailable
from samedeal_server.delivery.peers import Origin
from samedeal_server.room.journal import AppendMove, CloseRace, Write
from samedeal_server.storage.engines.database import BadWrite, StoreError
from samedeal_server.storage.races.closing import is_long, pack_ahead
from samedeal_server.storage.races.receipt import Receipt
from samedeal_server.storage.store import Store

log = logging.getLogger(__name__)


# A commit costs as much as several moves. So on a busy server they are spaced, to share more.
# Only connected players count: spectators and strangers write nothing, and must not slow a race.
_GAP_MS_FOR_EACH_PLAYER = 0.2
# A draw waits as long as any other move. Its player's clock stands still meanwhile.
LONGEST_GAP_MS = 25
# Every race waits while results are stored. Past this many, closings go in the next commit.
SEATS_CLOSED_AT_ONCE = 64
_SEATS_FOR_A_DAILY = 4  # Its result goes on four boards too.

_Details = TypeVarTuple("_Details")
# A room, its writes, and what to call with which details when they have been committed.
_Part: TypeAlias = tuple[str | None, Sequence[Write], Callable[..., None], tuple[Any, ...]]
_writes_of = itemgetter(1)
_NOTHING_WRITTEN = Receipt()


class Committer:
    """Commits whatever all rooms wrote while the last commit was on its way, as one transaction."""

    def __init__(self, store: Store, meters: Meters, blame: Callable[[str], None]) -> None:
        """`blame` is told of a room whose writes can never be stored."""
        self._store = store
        self._meters = meters
        self._blame = blame
        self._queue: list[_Part] = []
        self._task: asyncio.Task[None] | None = None
        self._next_at = 0.0
        self._packing: dict[str, asyncio.Task[None]] = {}  # By room.
        self._closing = False  # Whether the queue may hold a race's closing.
        self._was_full = False  # Whether the last commit took all the closings that it could.
        self._behind = False  # Whether closings that are ready did not fit in the last commit.
        self._more = asyncio.Event()

    def submit(
        self,
        room: str | None,
        writes: Sequence[Write],
        then: Callable[[Receipt | None, *_Details], None],
        *details: *_Details,
    ) -> None:
        """Call `then(receipt, *details)` once these writes and all earlier ones are committed.

        After a failed commit, everything that was waiting gets None, because it may
        have been built on writes that were lost. Calls come in the order of submission,
        but see `pack_first`.
        """
        if self._task is None and not writes:
            then(_NOTHING_WRITTEN, *details)
            return
        self._queue.append((room, writes, then, details))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        elif self._packing:
            self._more.set()

    def pack_first(self, room: str, closing: CloseRace) -> None:
        """Call it before submitting a race's closing. A long record is then packed in a thread.

        Meanwhile other rooms' writes go ahead of this room's, and of whatever belongs to no room.
        They do so too while it waits behind other closings.
        """
        self._closing = True
        if is_long(closing):
            self._packing[room] = asyncio.create_task(pack_ahead(closing))
            self._packing[room].add_done_callback(lambda _: self._more.set())

    def reply(self, origin: Origin, body: Struct | Refused, *, certain: bool = False) -> None:
        """Answer outside any room, but only after every write that the answer could reveal.

        If one of those fails, the answer becomes `unavailable`. That does not happen to a `certain`
        one, which reports only what is stored already.
        """
        self.submit(
            None, (), lambda stored: origin.reply(body if stored or certain else unavailable())
        )

    async def store(self, room: str | None, writes: Sequence[Write]) -> Receipt | None:
        """Do as `submit`, and wait for the receipt. Cancelling does not take the writes back."""
        done: asyncio.Future[Receipt | None] = asyncio.get_running_loop().create_future()
        self.submit(room, writes, lambda stored: None if done.done() else done.set_result(stored))
        return await done

    async def settled(self) -> bool:
        """Wait for everything submitted so far. False if some of it failed."""
        return await self.store(None, ()) is not None

    async def require_settled(self) -> None:
        """As `settled`, before reading from the store what may still be on its way there."""
        if not await self.settled():
            raise unavailable()

    async def let_closings_pass(self) -> None:
        """Call it before a transaction that can wait, or a move could wait for it and for them."""
        if self._behind or self._was_full:
            await self.settled()

    async def close(self) -> None:
        while self._task:
            await self._task

    async def _drain(self) -> None:
        while self._queue:
            if any(map(_writes_of, self._queue)):  # Replies alone need not wait.
                await self._wait_for_turn()
            batch = self._take_batch()
            if not batch:
                self._more.clear()
                await self._more.wait()
                continue
            receipt = Receipt()
            failed = await self._commit(batch, receipt)
            if failed is None or failed:
                waiting, self._queue = self._queue, []
                for part in waiting:
                    (batch if failed is None or part[0] in failed else self._queue).append(part)
            batch.reverse()
            while batch:  # Each part is freed at once, while it is still in the processor's cache.
                room, _, then, details = batch.pop()
                try:
                    then(None if failed is None or room in failed else receipt, *details)
                except Exception:
                    log.exception("A delivery failed")
        self._task = None

    def _take_batch(self) -> list[_Part]:
        batch, self._queue = self._queue, []
        self._packing = {room: task for room, task in self._packing.items() if not task.done()}
        was_full, self._was_full = self._was_full, False
        later = self._rooms_for_later(batch, was_full) if self._closing else set()
        self._closing, self._behind = bool(later), len(later) > len(self._packing)
        if not later:
            return batch
        ready: list[_Part] = []
        for part in batch:
            held = part[0] in later or (part[0] is None and self._queue)
            (self._queue if held else ready).append(part)
        return ready

    def _rooms_for_later(self, batch: list[_Part], after_a_full_one: bool) -> set[str]:
        """Those whose records are being packed, or whose closings do not fit in this commit."""
        later, sizes = set(self._packing), Counter[str]()
        for room, writes, _, _ in batch:
            for write in writes:
                if isinstance(write, CloseRace) and room is not None and room not in later:
                    record = write.record
                    sizes[room] += _SEATS_FOR_A_DAILY if record.daily else len(record.players)
        others = (room for room, writes, _, _ in batch if writes and room not in later)
        if after_a_full_one and any(room not in sizes for room in others):
            return later.union(sizes)  # So no move waits for two such commits.
        seats = 0
        for room, size in sizes.items():
            if seats >= SEATS_CLOSED_AT_ONCE:
                later.add(room)
            seats += size
        self._was_full = seats >= SEATS_CLOSED_AT_ONCE
        return later

    async def _wait_for_turn(self) -> None:
        if not self._behind and (left_s := self._next_at - time.monotonic()) > 0.001:
            await asyncio.sleep(left_s)
        gap_ms = min(LONGEST_GAP_MS, _GAP_MS_FOR_EACH_PLAYER * self._meters.players)
        self._next_at = time.monotonic() + gap_ms / 1000

    async def _commit(self, batch: list[_Part], receipt: Receipt) -> set[str | None] | None:
        """Returns the rooms whose writes were refused, or None if the outcome is unknown for all.

        What the store reports of the other rooms' writes is added to the receipt.
        """
        writes = list(chain.from_iterable(map(_writes_of, batch)))
        if not writes:
            return set()
        started = time.perf_counter()
        try:
            receipt.add(await self._store.commit(writes))
        except Exception as error:
            self._meters.failed_commits += 1
            if isinstance(error, StoreError) and not isinstance(error, BadWrite):
                log.error("A commit failed: %s", error)
                return None
            return await self._commit_apart(batch, receipt, error)
        self._meters.time_commit(time.perf_counter() - started)
        self._meters.moves += list(map(type, writes)).count(AppendMove)
        return set()

    async def _commit_apart(
        self, batch: list[_Part], receipt: Receipt, error: Exception
    ) -> set[str | None] | None:
        """Commit each room's writes alone, so that one room's fault does not fail the others."""
        rooms: defaultdict[str, list[_Part]] = defaultdict(list)
        for room, writes, then, details in batch:
            if room is not None and writes:
                rooms[room].append((room, writes, then, details))
        if len(rooms) == 1:
            (room,) = rooms
            log.error("The writes of room %s were refused", room, exc_info=error)
            self._blame(room)
            return {room}
        failed: set[str | None] = set()
        for own in rooms.values():
            if (refused := await self._commit(own, receipt)) is None:
                return None
            failed |= refused
        return failed
