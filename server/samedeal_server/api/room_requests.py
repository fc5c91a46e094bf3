"""Opening rooms and finding them, within the limits."""

from msgspec import Struct

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import find_game
from samedeal_protocol.replies import InRoom, Player
from samedeal_protocol.requests import AddBot, Create, Join, RoomRequest, Watch
from samedeal_server.base.codes import tidy_room_code
from samedeal_server.base.limits import Limits
from samedeal_server.base.rate_limits import RateLimit, RateLimits
from samedeal_server.delivery.peers import Caller, Peer
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.router import Router
from samedeal_server.room import lobby
from samedeal_server.room.journal import RoomState
from samedeal_server.room.step import Ask


class _Guess(Struct):
    """A request by room code. If no room has it, that counts against the address."""

    peer: Peer
    caller: Caller
    guesses: RateLimit

    def reply(self, body: Struct | Refused) -> None:
        if isinstance(body, Refused) and body.code == "not_found":
            self.guesses.try_take(self.peer.address)
        self.caller.reply(body)


class RoomRequests:
    def __init__(
        self, router: Router, archive: Archive, rate_limits: RateLimits, limits: Limits
    ) -> None:
        self._router = router
        self._rooms = router.rooms
        self._archive = archive
        self._rate_limits = rate_limits
        self._limits = limits

    async def create(self, host: Player, asked: Create, caller: Caller) -> InRoom | None:
        """Returns the room that an earlier try made. A new room replies by itself."""
        played = None
        if asked.from_race is not None or asked.day is not None:
            address = caller.peer.address
            self._rate_limits.queries.take(address)
            game = find_game(asked.game)
            played = await self._archive.preset(game, asked.from_race, asked.day, address)
        states = await self._router.states_of(host.id)
        for state in states if asked.key else ():
            if state.key == asked.key and lobby.host_of(state).id == host.id:
                await self._rooms.committer.require_settled()
                self._router.introduce(caller.peer, host, state.code)
                return InRoom(state.code)
        state = lobby.open_lobby(self._rooms.free_code(), host, asked, played)
        self._check_seats(states)
        if asked.bots:
            self._check_bots()
        self._rate_limits.new_rooms.take(caller.peer.address)
        self._rooms.open(state, caller)
        return None

    async def show_in(self, request: RoomRequest, caller: Caller) -> None:
        peer, code = caller.peer, tidy_room_code(request.room)
        player, most = peer.player, self._limits.watched_rooms
        if isinstance(request, AddBot):
            self._check_bots()
        if isinstance(request, Watch) and code not in peer.watching and most is not None:
            await self._rooms.committer.settled()  # An earlier `watch` may be on its way.
            if len(peer.watching) >= most:
                message = f"A connection can watch {most} rooms: leave one first"
                raise Refused("rate_limited", message, 1000)
        if isinstance(request, Join) and player:
            states = await self._router.states_of(player.id)
            if all(state.code != code for state in states):
                self._check_seats(states)
        try:
            self._rate_limits.guesses.check(peer.address)
        except Refused:
            # A neighbour's guesses must not shut anybody out of a room that they are in.
            seated = player and code in await self._router.rooms_of(player.id)
            if not seated and code not in peer.watching:
                raise
        self._router.submit(
            code, Ask(player, request), _Guess(peer, caller, self._rate_limits.guesses)
        )

    def _check_seats(self, states: list[RoomState]) -> None:
        limit = self._limits.rooms_per_player
        if limit is not None and sum(not state.races for state in states) >= limit:
            message = f"You sit in {limit} unfinished rooms already: leave one first"
            raise Refused("rate_limited", message, self._limits.abandoned_room_s * 1000)

    def _check_bots(self) -> None:
        limit, slots = self._limits.rooms_with_bots, self._rooms.directory
        if limit is not None and len(slots) >= limit:
            with_bots = sum(len(s.room.state.members) > len(s.members) for s in slots if s.room)
            if with_bots >= limit:
                raise Refused("rate_limited", "The house bots are all busy", 10_000)
