"""Analyses and reviews of finished games, on request."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import GAMES
from samedeal_protocol.messages.teaching import Analyse, Analysis, GetReview, Review
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.peers import Caller
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.record_reader import OpenRecord
from samedeal_server.hosting.record_work import seat_of
from samedeal_server.solvers import analyse
from samedeal_server.teaching.reviews import review
from samedeal_server.workers.slow_replies import SlowReplies
from samedeal_server.workers.worker import Worker


class Analyst:
    def __init__(
        self, archive: Archive, worker: Worker, tasks: Tasks, rate: RateLimit, jobs: int | None
    ) -> None:
        self._archive = archive
        self._worker = worker
        self._rate = rate
        busy = Refused("rate_limited", "The server is busy with other analyses and reviews", 5000)
        self._replies = SlowReplies(
            tasks=tasks, at_once=worker.processes, most_jobs=jobs, rate=rate, busy=busy
        )

    async def answer(self, request: Analyse | GetReview, caller: Caller) -> None:
        """Returns before the reply, which can take seconds. Raises Refused."""
        peer = caller.peer
        self._rate.take(peer.address)
        opened = await self._archive.open(request.race, peer.address, paid=True)
        record = opened.record
        if isinstance(request, Analyse) and GAMES[record.game].stock:
            why = "German hides cards, so no move of it can be called the mistake"
            raise Refused("bad_request", f"Only Chateau can be analysed: {why}")
        player = seat_of(record, request.player, peer.player.id if peer.player else None).player
        work = partial(self._work, request, opened, player)
        self._replies.ask((type(request), record.race, player), work, caller)

    async def _work(self, request: Analyse | GetReview, opened: OpenRecord, player: str) -> Struct:
        record, moves = opened.record, await self._archive.moves_of(opened, player)
        game, cards, proof = GAMES[record.game], record.cards, record.proof
        found: Analysis | Review
        if isinstance(request, Analyse):
            found = await self._worker.run(analyse, game, cards, moves, proof=proof)
        else:
            found = await self._worker.run(review, game.name, cards, moves, proof)
        return replace(found, player=player)
