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
    store: Store
    runner: Runner
    transport: Transport
    membership: Membership
    remote_rooms: RemoteRooms
    remote_audience: RemoteAudience
    public_rooms: ClusterPublicRooms
    attendance_check: ClusterAttendanceCheck
    resync: Resync
    tasks: Tasks

    async def start(self) -> None:
        await self.transport.open(self)
        await self.membership.start()
        self.tasks.start(self, "Sweeping", self._sweep)

    async def stop(self) -> None:
        await self.runner.close()
        await self.membership.stop()

    async def healthy(self) -> bool:
        return self.membership.in_good_standing and await self.store.healthy()

    def take(self, node: int, message: messages.Message) -> None:
        match message:
            case messages.Order():
                if admitted := self.remote_audience.admit(node, message):
                    self.runner.submit(message.room, *admitted)
            case messages.Delivery():
                self.remote_rooms.take(message)
            case messages.Moved():
                self.remote_rooms.lose_track(message.room)
            case messages.Seated():
                self.resync.seated(message.player, message.room)
            case messages.Uninterested():
                self.resync.uninterested(node, message.room)
            case messages.Missed():
                self.resync.lost_touch(node)
            case messages.Leaving():
                self.membership.node_left(node)
            case messages.RoomListQuery():
                self.public_rooms.take(node, message)
            case messages.AttendanceQuery():
                self.attendance_check.take(node, message)
            case messages.OtherRaces():
                for news in message.news:
                    self.runner.spread(news)
            case _:
                assert_never(message)

    def lost_messages_from(self, node: int) -> None:
        self.resync.lost_touch(node)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_S)
            self.remote_rooms.sweep()
