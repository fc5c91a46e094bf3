"""Which players are free to sit down to a round, gathered from every node."""

from collections.abc import Sequence

from samedeal_server.cluster.messages import Roll
from samedeal_server.cluster.questions import Questions
from samedeal_server.cluster.transport import Transport
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.roll_call import Attendance, RollCall
from samedeal_server.storage.races.receipt import Receipt


class ClusterRollCall(RollCall):
    def __init__(
        self, directory: Directory, fanout: Fanout, committer: Committer, transport: Transport
    ) -> None:
        super().__init__(directory, fanout)
        self._committer = committer
        self._transport = transport
        self._questions: Questions[Attendance] = Questions(transport)

    async def everywhere(self, players: Sequence[str]) -> Attendance:
        nodes = len(self._transport.nodes)
        answers = await self._questions.ask_all(lambda ticket: Roll(ticket, list(players)))
        every = [self.here(players), *answers]
        return Attendance(
            frozenset(player for each in every for player in each.connected),
            frozenset(player for each in every for player in each.racing),
            complete=len(answers) >= nodes,
            finished=frozenset(seat for each in every for seat in each.finished),
        )

    def take(self, node: int, roll: Roll) -> None:
        """Answer another node's question, or take its answer to ours."""
        if roll.attendance is None:
            answer = Roll(roll.ticket, [], self.here(roll.players))
            self._committer.submit(None, (), self._answer, node, answer)
        else:
            self._questions.take(roll.ticket, roll.attendance)

    def _answer(self, stored: Receipt | None, node: int, answer: Roll) -> None:
        if stored is not None:  # Otherwise it may tell of a seat's end that was lost.
            self._transport.send(node, answer)
