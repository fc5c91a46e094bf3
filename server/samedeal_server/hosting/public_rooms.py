"""The list of public rooms.

Those with somebody in them come first, then those that can be joined, and then the newest.
"""

from collections.abc import Iterable
from heapq import nlargest, nsmallest

from samedeal_protocol.messages.rooms import RoomList, RoomSummary
from samedeal_server.base.clock import Clock
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory
from samedeal_server.room.description import still_playing, summarise
from samedeal_server.room.room import Room
from samedeal_server.storage.races.receipt import Receipt

MOST_LISTED = 100
# Making the list visits every room. So where there are more than it shows, it is kept this long.
KEPT_MS = 1000
_PHASE_ORDER = {"lobby": 0, "countdown": 1, "racing": 1, "finished": 2}


class PublicRooms:
    def __init__(self, directory: Directory, committer: Committer, clock: Clock) -> None:
        self._directory = directory
        self._committer = committer
        self._clock = clock
        self._kept: RoomList | None = None
        self._kept_until = 0

    async def everywhere(self) -> RoomList:
        """Raises Refused if the list might show something that could not be stored."""
        listing = self.here()
        await self._committer.require_settled()
        return listing

    def here(self) -> RoomList:
        now = self._clock.now().steady_ms
        if self._kept and now < self._kept_until:
            return self._kept
        every = (slot.room for slot in self._directory)
        rooms = [room for room in every if room and not room.state.options.private]
        best = nsmallest(MOST_LISTED, reversed(rooms), key=_order_of_room)
        watched = nlargest(MOST_LISTED, filter(still_playing, rooms), key=_size_of_crowd)
        featured = most_worth_watching(map(summarise, watched))
        listing = RoomList(list(map(summarise, best)), len(rooms), featured=featured)
        if len(self._directory) > MOST_LISTED:
            self._kept, self._kept_until = listing, now + KEPT_MS
            self._committer.submit(None, (), self._drop_unless_stored)
        return listing

    def _drop_unless_stored(self, receipt: Receipt | None) -> None:
        if receipt is None:  # The list may show a room that never came to be.
            self._kept = None


def best_rooms(rows: Iterable[RoomSummary]) -> list[RoomSummary]:
    return nsmallest(
        MOST_LISTED, rows, key=lambda row: _order(row.present, row.phase, row.seated, row.seats)
    )


def most_worth_watching(rows: Iterable[RoomSummary]) -> RoomSummary | None:
    """Cards that can be seen come first, then a contest between people, then the audience."""
    return max(
        (row for row in rows if row.playing),
        key=lambda row: (not row.sealed, row.playing > 1, row.watching, row.present),
        default=None,
    )


def _size_of_crowd(room: Room) -> tuple[int, int]:
    return room.crowd.watching, room.present


def _order_of_room(room: Room) -> tuple[bool, int, bool]:
    return _order(room.present, room.phase, len(room.state.members), room.state.options.seats)


def _order(present: int, phase: str, seated: int, seats: int) -> tuple[bool, int, bool]:
    return not present, _PHASE_ORDER[phase], seated >= seats
