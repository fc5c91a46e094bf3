"""How connections reach rooms when a room may be on any node."""

from collections.abc import Awaitable
from dataclasses import dataclass

from samedeal_protocol.messages.racing import RaceRequest
from samedeal_protocol.messages.unions import Request
from samedeal_server.cluster.remote_rooms import RemoteRooms
from samedeal_server.delivery.peers import Caller, Origin, Peer
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.router import Router
from samedeal_server.room.journal import RoomState
from samedeal_server.room.step import Ask, Command
from samedeal_server.storage.races.rooms import RoomStore


@dataclass(eq=False)
class NodeRouter(Router):
    remote_rooms: RemoteRooms
    store: RoomStore
    committer: Committer

    def submit(self, code: str, command: Command, origin: Origin | None = None) -> None:
        self.remote_rooms.route(code, command, origin)

    def submit_move(self, ask: Ask, race: str, caller: Caller) -> bool:
        code = self.room_of(race)
        if code is None or self.remote_rooms.tickets.hold(caller.peer, code):
            return False
        self.remote_rooms.route(code, ask, caller)
        return True

    def hold(self, peer: Peer, request: Request) -> Awaitable[object] | None:
        room = self.room_of(request.race) if isinstance(request, RaceRequest) else None
        answered = self.remote_rooms.tickets.hold(peer, room)
        return answered.wait() if answered else None

    def room_of(self, race: str) -> str | None:
        return super().room_of(race) or self.remote_rooms.of_race.get(race)

    async def find_room_of(self, race: str) -> str | None:
        return self.room_of(race) or await self.store.of_race(race)

    def introduced_to(self, player: str) -> list[str]:
        return super().introduced_to(player) + self.remote_rooms.rooms_of(player)

    async def rooms_of(self, player: str) -> list[str]:
        await self.committer.settled()
        return [room for _, room in await self.store.seats([player])]

    async def states_of(self, player: str) -> list[RoomState]:
        await self.committer.require_settled()
        return await self.store.of_player(player)
