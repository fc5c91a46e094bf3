"""A wait for a quick match."""

from collections.abc import Mapping

from samedeal_client.link import Link
from samedeal_client.room import Room
from samedeal_protocol.errors import Refused
from samedeal_protocol.games import find_game
from samedeal_protocol.messages.base import Strength
from samedeal_protocol.messages.quick_match import (
    BotOfferEvent,
    MatchedEvent,
    Queued,
    SearchEndedEvent,
    Unqueue,
)
from samedeal_protocol.messages.server import Ping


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

    @property
    def ended(self) -> str | None:
        """Why the search is over with no match, once it is."""
        return self._ended.message if self._ended else None

    async def matched(self) -> Room:
        """Wait for a rival. The race then starts by itself. Raises Refused once it has `ended`."""
        await self._link.changes.until(lambda: self.room or self._ended)
        if room := self.room:
            return room
        raise self._ended or AssertionError

    async def cancel(self) -> Room | None:
        """Stop waiting. Returns the room if a rival came first: that race counts."""
        # Once this search is over, the request would end the player's search on another device.
        if self._waiting:
            await self._link.send(Unqueue())
        await self._link.send(Ping())
        if self._waiting:
            self._code = next((r.code for r in self._rooms.values() if _is_match_to_play(r)), None)
        self._end("You stopped waiting for a rival")
        self._link.changes.announce()
        return self.room

    @property
    def _waiting(self) -> bool:
        return self._code is None and self._ended is None

    def _is_for(self, game: str) -> bool:
        try:
            return find_game(game) is find_game(self.game)
        except Refused:  # The server may know a game that this release does not.
            return game == self.game

    def _end(self, why: str) -> None:
        if self._waiting:
            self._ended = Refused("not_found", why)

    def _take(self, event: BotOfferEvent | MatchedEvent | SearchEndedEvent) -> None:
        if not self._waiting:
            return
        if isinstance(event, MatchedEvent):
            self._code = event.room
        elif isinstance(event, BotOfferEvent):
            self.bot_offer = event.strength
        elif self._is_for(event.game):
            self._end(event.message)

    def _queued(self, reply: Queued | Refused) -> None:
        if isinstance(reply, Refused):
            self._ended = reply
        else:
            self.rating, self._code = reply.rating, self._code or reply.room


def _is_match_to_play(room: Room) -> bool:
    """A match in which the player has finished, while the rival plays on, is an earlier one."""
    finished = room.race is not None and room.race.status not in (None, "playing")
    return bool(room.state.quick and room.me and not (room.state.races or room.gone or finished))
