"""A wait for a quick match."""

from collections.abc import Mapping

from samedeal_client.link import Link
from samedeal_client.room import Room
from samedeal_protocol.errors import Refused
from samedeal_protocol.replies import Ok, Queued
from samedeal_protocol.requests import Ping, Strength, Unqueue


class Search:
    """Get one from `Client.quick`. It goes on through a reconnection."""

    def __init__(self, link: Link, game: str, rooms: Mapping[str, Room]) -> None:
        self.game = game
        self.rating = 0
        self.bot_offer: Strength | None = None  # Set once the wait has been long.
        self._link = link
        self._rooms = rooms
        self._code: str | None = None
        self._ended: Refused | None = None

    @property
    def room(self) -> Room | None:
        """Where you have been matched, once you have."""
        return self._rooms.get(self._code or "")

    async def matched(self) -> Room:
        """Wait for a rival. The race then starts by itself. Raises Refused once cancelled."""
        await self._link.changes.until(lambda: self.room or self._ended)
        if room := self.room:
            return room
        raise self._ended or AssertionError

    async def cancel(self) -> Room | None:
        """Stop waiting. Returns the room if a rival came first: that race counts."""
        await self._link.send(Unqueue(), Ok)
        await self._link.send(Ping(), Ok)
        for room in self._rooms.values():
            if room.state.quick and room.me and not room.state.races and not room.gone:
                self._code = room.code
        self._ended = Refused("not_found", "You stopped waiting for a rival")
        self._link.changes.announce()
        return self.room

    @property
    def _waiting(self) -> bool:
        return self._code is None and self._ended is None

    def _queued(self, reply: Queued | Refused) -> None:
        if isinstance(reply, Refused):
            self._ended = reply
        else:
            self.rating, self._code = reply.rating, self._code or reply.room
