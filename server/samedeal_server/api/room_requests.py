"""Requests that open a room or are meant for one, checked against the limits."""

from contextlib import suppress
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.racing import Ghost, RaceRequest
from samedeal_protocol.messages.rooms import (
    AddBot,
    Create,
    InRoom,
    Join,
    Remove,
    RoomRequest,
    Watch,
)
from samedeal_server.accounts.lookup import find_person
from samedeal_server.base.codes import tidy_room_code
from samedeal_server.base.limits import Limits
from samedeal_server.base.rate_limits import RateLimit, RateLimits
from samedeal_server.delivery.peers import Caller, Peer
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.opener import Opener
from samedeal_server.hosting.router import Router
from samedeal_server.room import lobby
from samedeal_server.room.journal import RoomState
from samedeal_server.room.step import Ask, Command
from samedeal_server.storage.players.players import PlayerStore


class _Guess(Struct):
    """A request by room code. If no room has it, that counts against the address."""

    peer: Peer
    caller: Caller
    guesses: RateLimit

    def reply(self, body: Struct | Refused) -> None:
        if isinstance(body, Refused) and body.code == "not_found":
            self.guesses.try_take(self.peer.address)
        self.caller.reply(body)


@dataclass(eq=False)
class RoomRequests:
    router: Router
    opener: Opener
    committer: Committer
    archive: Archive
    players: PlayerStore
    rate_limits: RateLimits
    limits: Limits

    async def create(self, asked: Create, caller: Caller) -> InRoom | None:
        """Returns the room that an earlier try made. A new room replies by itself."""
        host = caller.peer.signed_in()
        played = await self.archive.preset(asked, host.id, caller.peer.address)
        if played:
            played.ghosts = [await self._as_shown(ghost) for ghost in played.ghosts]
        states = await self.router.states_of(host.id)
        for state in states if asked.key else ():
            if state.key == asked.key and lobby.host_of(state).id == host.id:
                await self.committer.require_settled()
                self.router.introduce(caller.peer, host, state.code)
                return InRoom(state.code)
        host = caller.peer.signed_in()  # The account may have changed during the waits.
        practice = lobby.is_practice(asked)
        state = lobby.open_lobby(self.opener.free_code(practice=practice), host, asked, played)
        self._check_seats(states, practice=practice)
        if asked.bots:
            self.opener.require_space_for_bots()
        self.rate_limits.new_rooms.take(caller.peer.address)
        self.opener.open(state, caller)
        return None

    async def play(self, request: RaceRequest, caller: Caller) -> Struct | None:
        """Give the request to its race's room, which replies. A closed race has no room."""
        player = caller.peer.signed_in()
        if code := await self.router.find_room_of(request.race):
            self.router.submit(code, Ask(player, request), caller)
            return None
        return await self.archive.answer_again(player, request, caller.peer.address)

    async def forward(self, request: RoomRequest, caller: Caller) -> None:
        """Give the request to the room that it names, which replies. Raises Refused."""
        peer, code = caller.peer, tidy_room_code(request.room)
        player, most = peer.player, self.limits.watched_rooms
        if isinstance(request, AddBot):
            self.opener.require_space_for_bots()
        if isinstance(request, Watch) and request.preview:
            peer.preview = True
        if isinstance(request, Watch) and code not in peer.watching and most is not None:
            await self.committer.settled()  # An earlier `watch` may be on its way.
            if len(peer.watching) >= most:
                message = f"A connection can watch {most} rooms: leave one first"
                raise Refused("rate_limited", message, 1000)
        if isinstance(request, Join) and player:
            states = await self.router.states_of(player.id)
            if all(state.code != code for state in states):
                self._check_seats(states)
        named = None
        if isinstance(request, Remove) and player:
            self.rate_limits.queries.take(peer.address)
            with suppress(Refused):  # The room first says whether the caller has the right.
                named = await find_person(self.players, request.player)
        await self.submit(code, Ask(player, request, named=named), caller)

    async def submit(self, typed: str, command: Command, caller: Caller) -> None:
        """As `forward`, with no limit but that on wrong codes."""
        peer, player, code = caller.peer, caller.peer.player, tidy_room_code(typed)
        try:
            self.rate_limits.guesses.check(peer.address)
        except Refused:
            # A neighbour's guesses must not shut anybody out of a room that they are in.
            seated = player and code in await self.router.rooms_of(player.id)
            if not seated and code not in peer.watching:
                raise
        self.router.submit(code, command, _Guess(peer, caller, self.rate_limits.guesses))

    async def _as_shown(self, ghost: Ghost) -> Ghost:
        account = await self.players.by_id(ghost.player)
        return replace(ghost, name="") if account and account.banned else ghost

    def _check_seats(self, states: list[RoomState], *, practice: bool = False) -> None:
        """Practice games are kept for long, so they are counted apart."""
        limit = self.limits.rooms_per_player
        held = sum(not state.races and state.options.practice == practice for state in states)
        if limit is not None and held >= limit:
            what = "have {} unfinished practice games" if practice else "sit in {} unfinished rooms"
            message = f"You {what.format(limit)} already: leave one first"
            raise Refused("rate_limited", message, self.limits.abandoned_room_s * 1000)
