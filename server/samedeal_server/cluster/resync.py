"""Puts rooms and connections in touch again, after messages were lost or rooms changed nodes."""

from dataclasses import dataclass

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
    _store: RoomStore
    _directory: Directory
    _runner: Runner
    _router: Router
    _fanout: Fanout
    _remote_rooms: RemoteRooms
    _remote_audience: RemoteAudience
    _attendance_check: AttendanceCheck
    _tasks: Tasks

    def seated(self, player: str, code: str) -> None:
        """The player sits in this room, which may not know of their connections to this node."""
        if code not in self._router.introduced_to(player):
            self._router.introduce_all(player, code)

    def uninterested(self, node: int, code: str | None = None) -> None:
        """The node has nobody in this room or, with no code, in any."""
        for each in self._remote_audience.forget(node, code):
            self._runner.submit(each, NodeLost(node))

    def lost_touch(self, node: int | None) -> None:
        """Messages to or from this node were lost. None stands for every node."""
        self._remote_rooms.lose_track_of(node)
        self._tasks.start(self, "Finding seats", self._find_seats)
        self._tasks.start(self, "Finding other races", self._find_other_races)

    def node_left(self, node: int) -> None:
        self.uninterested(node)
        self.lost_touch(node)

    def stood_down(self) -> None:
        """This node no longer owns its rooms, so its connections must look for them elsewhere."""
        self._remote_audience.clear()
        for slot in list(self._directory):
            self.room_loaded(slot, ours=False)
            self._runner.drop(slot)
        self.lost_touch(None)

    def room_loaded(self, slot: Slot, ours: bool) -> None:
        self._remote_audience.reset(slot.code)
        if not ours:
            here = filter(self._fanout.peers_of, slot.members | slot.unseated)
            self._remote_rooms.lose_track(slot.code, here)

    async def _find_other_races(self) -> None:
        await self._attendance_check.tell_rooms(
            self._runner, [slot.code for slot in self._directory]
        )

    async def _find_seats(self) -> None:
        """The news that a player who is connected here sat down elsewhere may have been lost."""
        for player, code in await self._store.seats(self._fanout.players()):
            self.seated(player, code)
