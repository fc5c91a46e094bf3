"""Waiting in line for something that only a few can use at once."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from heapq import heappop, heappush
from itertools import count
from typing import Generic, Protocol, TypeAlias, TypeVar

_Place_contra = TypeVar("_Place_contra", contravariant=True)
_Place = TypeVar("_Place")
Waiter: TypeAlias = asyncio.Future[None]
# The groups that a waiter belongs to, widest first, such as an address and then a connection.
Groups: TypeAlias = tuple[Hashable, ...]


class Line(Protocol[_Place_contra]):
    def __bool__(self) -> bool: ...

    def add(self, place: _Place_contra, waiter: Waiter, /) -> None: ...

    def pop(self) -> Waiter: ...


class FairLine:
    """The groups take turns, and so do the groups within each. All waiters name equally many."""

    def __init__(self) -> None:
        self._waiters: deque[Waiter] = deque()
        self._groups: dict[Hashable, FairLine] = {}  # The one whose turn is next is first.

    def __bool__(self) -> bool:
        return bool(self._waiters or self._groups)

    def add(self, groups: Groups, waiter: Waiter) -> None:
        if groups:
            self._groups.setdefault(groups[0], FairLine()).add(groups[1:], waiter)
        else:
            self._waiters.append(waiter)

    def pop(self) -> Waiter:
        if self._waiters:
            return self._waiters.popleft()
        group = next(iter(self._groups))
        line = self._groups.pop(group)
        waiter = line.pop()
        if line:
            self._groups[group] = line
        return waiter


class DeadlineLine:
    """The earliest deadline goes first. Equal ones go in the order that they came."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int, Waiter]] = []
        self._arrivals = count()

    def __bool__(self) -> bool:
        return bool(self._heap)

    def add(self, due_ms: int, waiter: Waiter) -> None:
        heappush(self._heap, (due_ms, next(self._arrivals), waiter))

    def pop(self) -> Waiter:
        return heappop(self._heap)[2]


class Turns(Generic[_Place]):
    """A semaphore whose waiters are served in the order of a line. None lets everybody in."""

    def __init__(self, at_once: int | None, line: Line[_Place]) -> None:
        self._at_once = at_once
        self._taken = 0
        self._line = line

    async def acquire(self, place: _Place) -> None:
        """Cancelling gives up the place in line."""
        if self._at_once is None or self._taken < self._at_once:
            self._taken += 1
            return
        waiter: Waiter = asyncio.get_running_loop().create_future()
        self._line.add(place, waiter)
        try:
            await waiter
        except asyncio.CancelledError:
            if not waiter.cancelled():  # The turn came just before the cancellation.
                self.release()
            raise

    def release(self) -> None:
        while self._line:
            if not (waiter := self._line.pop()).cancelled():
                waiter.set_result(None)
                return
        self._taken -= 1

    @asynccontextmanager
    async def take(self, place: _Place) -> AsyncIterator[None]:
        await self.acquire(place)
        try:
            yield
        finally:
            self.release()
