"""The list of public rooms, gathered from every node."""

from samedeal_protocol.messages.rooms import RoomList
from samedeal_server.base.clock import Clock
from samedeal_server.cluster.messages import RoomListQuery
from samedeal_server.cluster.questions import Questions
from samedeal_server.cluster.transport import Transport
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.public_rooms import PublicRooms, best_rooms, most_worth_watching


class ClusterPublicRooms(PublicRooms):
    def __init__(
        self, directory: Directory, committer: Committer, clock: Clock, transport: Transport
    ) -> None:
        super().__init__(directory, committer, clock)
        self._transport = transport
        self._questions: Questions[RoomList] = Questions(transport)

    async def everywhere(self) -> RoomList:
        """It leaves out the rooms of any node that does not answer in time."""
        lists = [await super().everywhere(), *await self._questions.ask_all(RoomListQuery)]
        rows = best_rooms(row for each in lists for row in each.rooms)
        featured = most_worth_watching(each.featured for each in lists if each.featured)
        return RoomList(rows, sum(each.total for each in lists), featured=featured)

    def take(self, node: int, query: RoomListQuery) -> None:
        """Answer another node's question, or take its answer to ours."""
        if query.rooms is None:
            self._transport.send(node, RoomListQuery(query.ticket, self.here()))
        else:
            self._questions.take(query.ticket, query.rooms)
