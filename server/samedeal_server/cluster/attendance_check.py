"""Which players are free to sit down to a round, gathered from every node."""

from collections.abc import Sequence

from samedeal_server.cluster.messages import AttendanceQuery
from samedeal_server.cluster.questions import Questions
from samedeal_server.cluster.transport import Transport
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.hosting.attendance_check import Attendance, AttendanceCheck
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory
from samedeal_server.storage.races.receipt import Receipt


class ClusterAttendanceCheck(AttendanceCheck):
    def __init__(
        self, directory: Directory, fanout: Fanout, committer: Committer, transport: Transport
    ) -> None:
        super().__init__(directory, fanout)
        self._committer = committer
        self._transport = transport
        self._questions: Questions[Attendance] = Questions(transport)

    async def everywhere(self, players: Sequence[str]) -> Attendance:
        nodes = len(self._transport.nodes)
        answers = await self._questions.ask_all(
            lambda ticket: AttendanceQuery(ticket, list(players))
        )
        every = [self.here(players), *answers]
        return Attendance(
            frozenset(player for each in every for player in each.connected),
            frozenset(player for each in every for player in each.racing),
            complete=len(answers) >= nodes,
            finished=frozenset(seat for each in every for seat in each.finished),
        )

    def take(self, node: int, query: AttendanceQuery) -> None:
        """Answer another node's question, or take its answer to ours."""
        if query.attendance is None:
            answer = AttendanceQuery(query.ticket, [], self.here(query.players))
            self._committer.submit(None, (), self._answer, node, answer)
        else:
            self._questions.take(query.ticket, query.attendance)

    def _answer(self, stored: Receipt | None, node: int, answer: AttendanceQuery) -> None:
        if stored is not None:  # Otherwise it may tell of a seat's end that was lost.
            self._transport.send(node, answer)
