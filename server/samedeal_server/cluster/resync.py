"""Puts rooms and connections in touch again, after messages were lost or rooms changed nodes."""

from dataclasses import dataclass

from samedeal_server.base.signals import SendSignal, Signal, Signals
from samedeal_server.base.tasks import Tasks
from samedeal_server.cluster.remote_audience import RemoteAudience
from samedeal_server.cluster.remote_rooms import RemoteRooms
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.hosting.attendance_check import AttendanceCheck
from samedeal_server.hosting.directory import Directory, Slot
from samedeal_server.hosting.router import Router
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.step import NodeLost
from samedeal_server.storage.races.rooms import RoomStore


@dataclass(eq=False)
class Resync:
    store: RoomStore
    directory: Directory
    runner: Runner
    router: Router
    fanout: Fanout
    remote_rooms: RemoteRooms
    remote_audience: RemoteAudience
    attendance_check: AttendanceCheck
    signals: Signals
    announce: SendSignal
    tasks: Tasks

    def seated(self, player: str, code: str) -> None:
        """The player sits in this room, which may not know of their connections to this node."""
        if code not in self.router.introduced_to(player):
            self.router.introduce_all(player, code)

    def uninterested(self, node: int, code: str | None = None) -> None:
        """The node has nobody in this room or, with no code, in any."""
        for each in self.remote_audience.forget(node, code):
            self.runner.submit(each, NodeLost(node))

    def lost_touch(self, node: int | None) -> None:
        """Messages to or from this node were lost. None stands for every node."""
        self.remote_rooms.lose_track_of(node)
        self.signals.send(Signal("rooms"))
        self.signals.send(Signal("presence"))
        self.tasks.start(self, "Finding seats", self._find_seats)
        self.tasks.start(self, "Finding other races", self._find_other_races)

    def node_left(self, node: int) -> None:
        self.uninterested(node)
        self.lost_touch(node)

    def stood_down(self) -> None:
        """This node no longer owns its rooms, so its connections must look for them elsewhere."""
        self.remote_audience.clear()
        for slot in list(self.directory):
            self.room_loaded(slot, ours=False)
            self.runner.drop(slot)
        self.lost_touch(None)

    def room_loaded(self, slot: Slot, ours: bool) -> None:
        self.remote_audience.reset(slot.code)
        self.announce(Signal("rooms"))
        for player in slot.members:
            self.announce(Signal("presence", player))
        if not ours:
            here = filter(self.fanout.peers_of, slot.members | slot.unseated)
            self.remote_rooms.lose_track(slot.code, here)

    async def _find_other_races(self) -> None:
        await self.attendance_check.tell_rooms(self.runner, [slot.code for slot in self.directory])

    async def _find_seats(self) -> None:
        """The news that a player who is connected here sat down elsewhere may have been lost."""
        for player, code in await self.store.seats(self.fanout.players()):
            self.seated(player, code)
