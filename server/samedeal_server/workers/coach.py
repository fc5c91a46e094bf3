"""Hints for practice games, wherever their rooms are."""

from functools import partial

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.teaching import GetHint, Hint
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.refusals import no_hints
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.peers import Caller
from samedeal_server.hosting.router import Router
from samedeal_server.room.step import PracticeGame, ShowPractice
from samedeal_server.teaching.hints import hint
from samedeal_server.workers.slow_replies import SlowReplies
from samedeal_server.workers.worker import Worker


class Coach:
    def __init__(
        self, router: Router, worker: Worker, tasks: Tasks, rate: RateLimit, jobs: int | None
    ) -> None:
        self._router = router
        self._worker = worker
        self._rate = rate
        busy = Refused("rate_limited", "The server is busy with other hints: ask again", 1000)
        self._replies = SlowReplies(
            tasks=tasks, at_once=worker.processes, most_jobs=jobs, rate=rate, busy=busy
        )

    async def answer(self, request: GetHint, caller: Caller) -> Hint | None:
        """Returns the reply, or None if a worker will send it. Raises Refused."""
        player = caller.peer.signed_in().id
        self._rate.take(caller.peer.address)
        if (code := await self._router.find_room_of(request.race)) is None:
            raise no_hints()
        game = await self._router.ask(code, ShowPractice(player, request.race))
        if isinstance(game, Refused):
            raise game
        assert isinstance(game, PracticeGame)
        if not game.playing:
            return Hint(None, "This game is over, so there is nothing left to do.")
        deal = game.deal
        work = partial(self._worker.run, hint, game.game, deal.cards, game.moves, deal.proof)
        self._replies.ask((request.race, hash(game.moves)), work, caller)
        return None
