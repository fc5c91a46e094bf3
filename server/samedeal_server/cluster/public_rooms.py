"""The list of public rooms, gathered from every node."""

import asyncio
import itertools
from contextlib import suppress

from samedeal_protocol.replies import RoomList
from samedeal_server.base.clock import Clock
from samedeal_server.cluster.messages import Census
from samedeal_server.cluster.transport import Transport
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.public_rooms import PublicRooms, best_rooms

_PATIENCE_S = 1


class ClusterPublicRooms(PublicRooms):
    def __init__(
        self, directory: Directory, committer: Committer, clock: Clock, transport: Transport
    ) -> None:
        super().__init__(directory, committer, clock)
        self._transport = transport
        self._tickets = itertools.count()
        self._awaited: dict[int, asyncio.Future[RoomList]] = {}

    async def everywhere(self) -> RoomList:
        """It leaves out the rooms of any node that does not answer in time."""
        lists = [await super().everywhere()]
        nodes = filter(self._transport.reaches, self._transport.nodes)
        lists += await asyncio.gather(*map(self._ask, nodes))
        rows = best_rooms(row for each in lists for row in each.rooms)
        return RoomList(rows, sum(each.total for each in lists))

    def take(self, node: int, census: Census) -> None:
        """Answer another node's question, or take its answer to ours."""
        if census.rooms is None:
            self._transport.send(node, Census(census.ticket, self.here()))
        elif census.ticket in self._awaited:
            with suppress(asyncio.InvalidStateError):  # It has just timed out.
                self._awaited[census.ticket].set_result(census.rooms)

    async def _ask(self, node: int) -> RoomList:
        ticket = next(self._tickets)
        self._awaited[ticket] = asyncio.get_running_loop().create_future()
        self._transport.send(node, Census(ticket))
        try:
            async with asyncio.timeout(_PATIENCE_S):
                return await self._awaited[ticket]
        except TimeoutError:
            return RoomList([], 0)
        finally:
            del self._awaited[ticket]
