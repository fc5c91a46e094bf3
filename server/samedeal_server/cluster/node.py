"""The lifecycle of one node, and which of its parts takes each message from the others."""

import asyncio
from dataclasses import dataclass
from typing import assert_never

from samedeal_server.base.tasks import Tasks
from samedeal_server.cluster import messages
from samedeal_server.cluster.attendance_check import ClusterAttendanceCheck
from samedeal_server.cluster.membership import Membership
from samedeal_server.cluster.public_rooms import ClusterPublicRooms
from samedeal_server.cluster.remote_audience import RemoteAudience
from samedeal_server.cluster.remote_rooms import RemoteRooms
from samedeal_server.cluster.resync import Resync
from samedeal_server.cluster.transport import Transport
from samedeal_server.hosting.runner import Runner
from samedeal_server.storage.store import Store

_SWEEP_S = 0.5


@dataclass(eq=False)
class Node:
    _store: Store
    _runner: Runner
    _transport: Transport
    _membership: Membership
    _remote_rooms: RemoteRooms
    _remote_audience: RemoteAudience
    _public_rooms: ClusterPublicRooms
    _attendance_check: ClusterAttendanceCheck
    _resync: Resync
    _tasks: Tasks

    async def start(self) -> None:
        await self._transport.open(self)
        await self._membership.start()
        self._tasks.start(self, "Sweeping", self._sweep)

    async def stop(self) -> None:
        await self._runner.close()
        await self._membership.stop()

    async def healthy(self) -> bool:
        return self._membership.in_good_standing and await self._store.healthy()

    def take(self, node: int, message: messages.Message) -> None:
        match message:
            case messages.Order():
                if admitted := self._remote_audience.admit(node, message):
                    self._runner.submit(message.room, *admitted)
            case messages.Delivery():
                self._remote_rooms.take(message)
            case messages.Moved():
                self._remote_rooms.lose_track(message.room)
            case messages.Seated():
                self._resync.seated(message.player, message.room)
            case messages.Uninterested():
                self._resync.uninterested(node, message.room)
            case messages.Missed():
                self._resync.lost_touch(node)
            case messages.Leaving():
                self._membership.node_left(node)
            case messages.RoomListQuery():
                self._public_rooms.take(node, message)
            case messages.AttendanceQuery():
                self._attendance_check.take(node, message)
            case messages.OtherRaces():
                for news in message.news:
                    self._runner.spread(news)
            case _:
                assert_never(message)

    def lost_messages_from(self, node: int) -> None:
        self._resync.lost_touch(node)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_S)
            self._remote_rooms.sweep()
