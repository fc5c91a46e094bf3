"""Chat and casting, whose requests can be for a room or for a tournament."""

from contextlib import suppress
from dataclasses import dataclass

from msgspec import Struct

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import Ok
from samedeal_protocol.messages.chat import EMOTES, MAX_CHAT_LENGTH, Say, SetOverlay, StaffRequest
from samedeal_server.accounts.lookup import find_person
from samedeal_server.api.room_requests import RoomRequests
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import tidy_room_code
from samedeal_server.base.names import read_message
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.delivery.peers import Caller
from samedeal_server.hosting.committer import Committer
from samedeal_server.room.step import Arrange, Speak
from samedeal_server.scoring.days import timestamp
from samedeal_server.storage.players.players import PlayerStore
from samedeal_server.tournaments.chat import TournamentChat
from samedeal_server.tournaments.requests import TournamentRequests


@dataclass(eq=False)
class ChatRequests:
    rooms: RoomRequests
    tournaments: TournamentRequests
    tournament_chat: TournamentChat
    players: PlayerStore
    committer: Committer
    rates: RateLimits
    clock: Clock
    text_allowed: bool

    async def answer(self, request: Say | StaffRequest, caller: Caller) -> Struct | None:
        """Returns the reply, or None if a room will send it. Raises Refused."""
        peer, player = caller.peer, caller.peer.signed_in()
        if (request.room is None) == (request.tournament is None):
            raise Refused("bad_request", "Give either a `room` or a `tournament`")
        if isinstance(request, Say):
            return await self._say(request, caller)
        self.rates.queries.take(peer.address)
        if request.room is None:
            return await self.tournaments.answer(request, caller)
        named = None
        if not isinstance(request, SetOverlay):
            with suppress(Refused):  # The room first says whether the caller has the right.
                named = await find_person(self.players, request.player)
        await self.rooms.submit(request.room, Arrange(player, request, named), caller)
        return None

    async def _say(self, asked: Say, caller: Caller) -> Ok | None:
        peer, player = caller.peer, caller.peer.signed_in()
        if (asked.text is None) == (asked.emote is None):
            raise Refused("bad_request", "Give either a `text` or an `emote`")
        if asked.emote is not None and asked.emote not in EMOTES:
            raise Refused(
                "bad_request", f"There is no emote {quoted(asked.emote)}: try {', '.join(EMOTES)}"
            )
        if asked.text is not None and not self.text_allowed:
            raise Refused("forbidden", "This server's chat has only emotes")
        self.rates.messages.check(player.id)
        text = None if asked.text is None else read_message(asked.text, MAX_CHAT_LENGTH)
        self.rates.messages.take(player.id)
        if asked.room is None:
            await self.tournament_chat.say(asked.tournament or "", text, asked.emote, peer)
            return Ok()
        if (code := tidy_room_code(asked.room)) not in peer.watching:
            await self.committer.settled()  # An earlier `watch` may be on its way.
        at = timestamp(self.clock.now().wall_ms)
        await self.rooms.submit(
            code, Speak(player, text, asked.emote, at, code in peer.watching), caller
        )
        return None
