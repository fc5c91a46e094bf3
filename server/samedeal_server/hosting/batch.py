"""The writes that share a commit, and what waits for them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeAlias

from samedeal_server.room.journal import Write

# A room, its writes, and what to call with which details when they have been committed.
Part: TypeAlias = tuple[str | None, Sequence[Write], Callable[..., None], tuple[Any, ...]]


class Batch:
    """Its parts are kept in columns.

    An object for each would have left the processor's cache by the time that it was used again.
    """

    __slots__ = ("_counts", "calls", "details", "rooms", "writes")

    def __init__(self) -> None:
        self.writes: list[Write] = []
        self._counts: list[int] = []  # How many of the writes each part has.
        self.rooms: list[str | None] = []
        self.calls: list[Callable[..., None]] = []
        self.details: list[tuple[Any, ...]] = []

    def add(
        self,
        room: str | None,
        writes: Sequence[Write],
        then: Callable[..., None],
        details: tuple[Any, ...],
    ) -> None:
        self.writes += writes
        self._counts.append(len(writes))
        self.rooms.append(room)
        self.calls.append(then)
        self.details.append(details)

    def parts(self) -> Iterator[Part]:
        writes = iter(self.writes)
        own = (list(islice(writes, count)) for count in self._counts)
        return zip(self.rooms, own, self.calls, self.details, strict=True)
