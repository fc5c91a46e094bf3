"""How connections reach rooms: only by id, through messages. Here every room is on this server."""

from collections.abc import Awaitable, Iterable
from heapq import nsmallest

from samedeal_protocol.replies import Player, RoomList, RoomSummary
from samedeal_protocol.requests import Request
from samedeal_server.delivery.peers import Caller, Origin, Peer, Recipient
from samedeal_server.hosting.committer import unavailable
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.journal import RoomState
from samedeal_server.room.room import Room
from samedeal_server.room.step import Ask, Audience, CatchUp, Command, Presence

_LISTED = 100
# Listing visits every room. With more than it shows, asking often must not make that often.
_LIST_KEPT_MS = 1000
_PHASE_ORDER = {"lobby": 0, "countdown": 1, "racing": 1, "finished": 2}


class Router:
    def __init__(self, rooms: Runner) -> None:
        self.rooms = rooms
        self._listed: tuple[int, RoomList] | None = None  # With the time until which it serves.
        rooms.fanout.on_audience = lambda code, count: self.submit(code, Audience(count))

    async def start(self) -> None:
        """Replay every room that was open when the server last stopped."""
        await self.rooms.store.tickets.clear()
        await self.rooms.recovery.load(await self.rooms.store.rooms.codes())

    async def stop(self) -> None:
        await self.rooms.close()

    async def healthy(self) -> bool:
        return await self.rooms.store.healthy()

    def submit(self, code: str, command: Command, origin: Origin | None = None) -> None:
        self.rooms.submit(code, command, origin)

    def submit_move(self, ask: Ask, race: str, caller: Caller) -> bool:
        """Returns False, having done nothing, if it must wait or its room must be looked for."""
        slot = self.rooms.directory.of_race(race)
        if slot:
            self.rooms.submit(slot.code, ask, caller)
        return slot is not None

    def hold(self, peer: Peer, request: Request) -> Awaitable[object] | None:
        """What this request must wait for, so as to take effect after the peer's earlier ones."""
        return None

    def room_of(self, race: str) -> str | None:
        """Where the race is, if that is known without asking."""
        slot = self.rooms.directory.of_race(race)
        return slot.code if slot else None

    async def find_room_of(self, race: str) -> str | None:
        return self.room_of(race)

    async def rooms_of(self, player: str) -> list[str]:
        return [slot.code for slot in self.rooms.directory.of_player(player)]

    async def states_of(self, player: str) -> list[RoomState]:
        slots = self.rooms.directory.of_player(player)
        states = [slot.room.state for slot in slots if slot.room]
        if len(states) < len(slots):
            raise unavailable()
        return states

    async def listing(self) -> RoomList:
        listing = self.own_listing()
        await self.rooms.committer.require_settled()
        return listing

    def own_listing(self) -> RoomList:
        """Public rooms: those that can be joined first, and the newest first among equals."""
        now = self.rooms.clock.now().steady_ms
        if self._listed and now < self._listed[0]:
            return self._listed[1]
        every = (slot.room for slot in self.rooms.directory)
        rooms = [room for room in every if room and not room.state.options.private]
        best = nsmallest(_LISTED, reversed(rooms), key=_order_of_room)
        listing = RoomList([room.summary() for room in best], len(rooms))
        if len(self.rooms.directory) > _LISTED:
            self._listed = now + _LIST_KEPT_MS, listing
            self.rooms.committer.submit(None, (), self._keep_listing)
        return listing

    def introduce(self, peer: Peer, player: Player, code: str) -> None:
        """Tell a room that its player is connected, and the connection how the room stands."""
        if peer.open:
            self.submit(code, Presence(player.id, online=True))
            self.submit(code, CatchUp(player.id), Recipient(peer))

    def sign_out(self, peer: Peer) -> None:
        player, board = peer.player, self.rooms.fanout
        board.forget_identity(peer)
        if player and not board.peers_of(player.id):
            for code in self._told_of(player.id):
                self.submit(code, Presence(player.id, online=False))

    def _keep_listing(self, stored: bool) -> None:
        if not stored:  # It may show a room that never came to be.
            self._listed = None

    def _told_of(self, player: str) -> list[str]:
        return [slot.code for slot in self.rooms.directory.of_player(player)]


def best_rooms(rows: Iterable[RoomSummary]) -> list[RoomSummary]:
    return nsmallest(_LISTED, rows, key=lambda row: _order(row.phase, row.seated, row.seats))


def _order_of_room(room: Room) -> tuple[int, bool]:
    return _order(room.phase, len(room.state.members), room.state.options.seats)


def _order(phase: str, seated: int, seats: int) -> tuple[int, bool]:
    return _PHASE_ORDER[phase], seated >= seats
