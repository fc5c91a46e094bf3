"""How connections reach rooms when a room may be on any node."""

import asyncio
import itertools
from collections.abc import Awaitable
from contextlib import suppress

from samedeal_protocol.replies import RoomList
from samedeal_protocol.requests import RaceRequest, Request
from samedeal_server.cluster import messages
from samedeal_server.cluster.membership import Membership
from samedeal_server.cluster.messages import Census, Message, Relayable
from samedeal_server.cluster.remote_audience import RemoteAudience
from samedeal_server.cluster.remote_rooms import RemoteRooms
from samedeal_server.cluster.transport import Transport
from samedeal_server.delivery.peers import Caller, Origin, Peer
from samedeal_server.hosting.directory import Slot
from samedeal_server.hosting.router import Router, best_rooms
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.journal import RoomState
from samedeal_server.room.step import Ask, Command
from samedeal_server.storage.postgres import Postgres

_SWEEP_S = 0.5
_CENSUS_S = 1


class NodeRouter(Router):
    def __init__(self, rooms: Runner, nats: str | None) -> None:
        super().__init__(rooms)
        assert isinstance(rooms.store.db, Postgres)
        self._transport = transport = Transport(nats)
        self._remote_audience = RemoteAudience(rooms, transport)
        self._remote_rooms = RemoteRooms(rooms, transport)
        self._membership = Membership(rooms, rooms.store.db, transport)
        self._numbers = itertools.count()
        self._censuses: dict[int, asyncio.Future[RoomList]] = {}
        rooms.deliver = self._remote_audience.deliver
        rooms.recovery.on_loaded = self._loaded
        transport.on_message, transport.on_loss = self._take, self._lost_touch
        self._membership.on_stand_down = self._stood_down
        self._membership.on_departure = self._departed

    async def start(self) -> None:
        await self._membership.start()
        self.rooms.tasks.start(self, "Sweeping", self._sweep)

    async def stop(self) -> None:
        await super().stop()
        await self._membership.stop()

    async def healthy(self) -> bool:
        return self._membership.in_good_standing and await super().healthy()

    def submit(self, code: str, command: Command, origin: Origin | None = None) -> None:
        # Behind any earlier command that is still on its way, even if the room has just come here.
        local = self.rooms.directory.get(code) and not self._remote_rooms.tickets.any_for(code)
        if local or not isinstance(command, Relayable):
            self.rooms.submit(code, command, origin)
        else:
            self._remote_rooms.submit(code, command, origin)

    def submit_move(self, ask: Ask, race: str, caller: Caller) -> bool:
        code = self.room_of(race)
        if code is None or self._remote_rooms.tickets.hold(caller.peer, code):
            return False
        self.submit(code, ask, caller)
        return True

    def hold(self, peer: Peer, request: Request) -> Awaitable[object] | None:
        room = self.room_of(request.race) if isinstance(request, RaceRequest) else None
        answered = self._remote_rooms.tickets.hold(peer, room)
        return answered.wait() if answered else None

    def room_of(self, race: str) -> str | None:
        return super().room_of(race) or self._remote_rooms.of_race.get(race)

    async def find_room_of(self, race: str) -> str | None:
        return self.room_of(race) or await self.rooms.store.rooms.of_race(race)

    async def rooms_of(self, player: str) -> list[str]:
        await self.rooms.committer.settled()
        return [room for _, room in await self.rooms.store.rooms.seats([player])]

    async def states_of(self, player: str) -> list[RoomState]:
        await self.rooms.committer.require_settled()
        return await self.rooms.store.rooms.of_player(player)

    async def listing(self) -> RoomList:
        """Without the rooms of any node that does not answer in time."""
        lists = [await super().listing()]
        lists += await asyncio.gather(
            *map(self._census, filter(self._transport.reaches, self._transport.nodes))
        )
        rows = best_rooms(row for each in lists for row in each.rooms)
        return RoomList(rows, sum(each.total for each in lists))

    def _told_of(self, player: str) -> list[str]:
        return super()._told_of(player) + self._remote_rooms.rooms_of(player)

    def _take(self, node: int, message: Message) -> None:
        match message:
            case messages.Order():
                self._remote_audience.take(node, message)
            case messages.Delivery():
                self._remote_rooms.take(message)
            case messages.Moved():
                self._remote_rooms.lose_track(message.room)
            case messages.Seated():
                self._introduce_all(message.player, message.room)
            case messages.Uninterested():
                self._remote_audience.forget(node, message.room)
            case messages.Missed():
                self._lost_touch(node)
            case messages.Leaving():
                self._membership.node_left(node)
            case Census(ticket, None):
                self._transport.send(node, Census(ticket, self.own_listing()))
            case Census(ticket, RoomList() as rooms) if ticket in self._censuses:
                with suppress(asyncio.InvalidStateError):  # It has just timed out.
                    self._censuses[ticket].set_result(rooms)

    async def _census(self, node: int) -> RoomList:
        ticket = next(self._numbers)
        self._censuses[ticket] = asyncio.get_running_loop().create_future()
        self._transport.send(node, Census(ticket))
        try:
            return await asyncio.wait_for(self._censuses[ticket], _CENSUS_S)
        except TimeoutError:
            return RoomList([], 0)
        finally:
            del self._censuses[ticket]

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_S)
            self._remote_rooms.sweep()

    def _introduce_all(self, player: str, code: str) -> None:
        if code not in self._told_of(player):
            for peer in self.rooms.fanout.peers_of(player):
                assert peer.player
                self.introduce(peer, peer.player, code)

    async def _find_seats(self) -> None:
        """News that a player here sat down elsewhere may have been lost."""
        for player, code in await self.rooms.store.rooms.seats(self.rooms.fanout.players()):
            self._introduce_all(player, code)

    def _lost_touch(self, node: int | None) -> None:
        self._remote_rooms.lose_track_of(node)
        self.rooms.tasks.start(self, "Finding seats", self._find_seats)

    def _departed(self, node: int) -> None:
        self._remote_audience.forget(node)
        self._lost_touch(node)

    def _stood_down(self) -> None:
        self._remote_audience.clear()
        for slot in list(self.rooms.directory):
            self._loaded(slot, ours=False)
            self.rooms.drop(slot)
        self._lost_touch(None)

    def _loaded(self, slot: Slot, ours: bool) -> None:
        self._remote_audience.reset(slot.code)
        if not ours:
            here = filter(self.rooms.fanout.peers_of, slot.members | slot.unseated)
            self._remote_rooms.lose_track(slot.code, here)
