"""Commands that have gone to other nodes and are not yet answered."""

import asyncio
import itertools
import time
from collections import Counter
from dataclasses import dataclass

from samedeal_protocol.errors import Refused
from samedeal_server.delivery.peers import Origin, Peer


@dataclass(slots=True)
class _Awaited:
    """What one connection is waiting for."""

    room: str | None  # The room that owes the answers, or None if several do.
    count: int = 0
    answered: asyncio.Event | None = None


class Tickets:
    def __init__(self) -> None:
        self._numbers = itertools.count()
        self._open: dict[int, tuple[str, Origin, float]] = {}  # Oldest first.
        self._for_room: Counter[str] = Counter()
        self._awaited: dict[Peer, _Awaited] = {}

    def __contains__(self, number: int) -> bool:
        return number in self._open

    def any_for(self, room: str) -> bool:
        return room in self._for_room

    def issue(self, room: str, origin: Origin) -> int:
        number = next(self._numbers)
        self._open[number] = room, origin, time.monotonic()
        self._for_room[room] += 1
        if peer := origin.peer:
            awaited = self._awaited.get(peer) or self._awaited.setdefault(peer, _Awaited(room))
            awaited.count += 1
            if awaited.room != room:
                awaited.room = None
        return number

    def redeem(self, number: int | None) -> Origin | None:
        """Returns whom the answer is for, or None if the ticket has been given up on."""
        if number is None or number not in self._open:
            return None
        room, origin, _ = self._open.pop(number)
        self._for_room[room] -= 1
        if not self._for_room[room]:
            del self._for_room[room]
        if peer := origin.peer:
            awaited = self._awaited[peer]
            awaited.count -= 1
            if not awaited.count:
                del self._awaited[peer]
                if awaited.answered:
                    awaited.answered.set()
        return origin

    def fail(self, room: str, refusal: Refused) -> None:
        if room in self._for_room:
            for number in [number for number, ticket in self._open.items() if ticket[0] == room]:
                if origin := self.redeem(number):
                    origin.reply(refusal)

    def older_than(self, seconds: float) -> set[str]:
        """The rooms that such tickets are for."""
        before = time.monotonic() - seconds
        return {room for room, _, since in self._open.values() if since < before}

    def hold(self, peer: Peer, room: str | None) -> asyncio.Event | None:
        """What a request must wait for, unless it follows the peer's others to the same room."""
        awaited = self._awaited.get(peer)
        if awaited is None or (room and room == awaited.room):
            return None
        awaited.answered = awaited.answered or asyncio.Event()
        return awaited.answered
