"""Where a room's deal comes from."""

from dataclasses import dataclass
from functools import partial

from samedeal_protocol.deals import Deal, shuffled_deal
from samedeal_protocol.games import GAMES
from samedeal_server.base.codes import new_id, new_seed
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.tasks import Tasks
from samedeal_server.hosting.runner import Runner
from samedeal_server.room import lobby
from samedeal_server.room.step import DealCame, FetchDeal
from samedeal_server.workers.pool import Order, Pool, Urgency


def fresh_shuffle(game: str) -> Deal:
    return shuffled_deal(GAMES[game], new_seed())


@dataclass(eq=False)
class Dealer:
    pool: Pool
    fair_share: RateLimit
    tasks: Tasks

    def serve(self, runner: Runner, code: str) -> None:
        room = runner.room(code)
        if room is None or not room.wants_deal:
            return
        state = room.state
        if state.preset and not state.races:
            runner.submit(code, DealCame(state.preset.race or new_id(), state.preset.deal))
        elif state.options.deal == "shuffled":
            runner.submit(code, DealCame(new_id(), fresh_shuffle(state.options.game)))
        else:
            self.tasks.start(code, FetchDeal(), partial(self._from_pool, runner, code))

    async def _from_pool(self, runner: Runner, code: str) -> None:
        room = runner.room(code)
        if room is None or not room.wants_deal:
            return
        options = room.state.options
        over_share = [self.fair_share.try_take(player) for player in lobby.people(room.state)]
        urgency = Urgency.OVER_SHARE if all(over_share) else Urgency.RACE
        deal = await self.pool.take(Order(options.game, options.grade, urgency))
        if room.wants_deal:
            runner.submit(code, DealCame(new_id(), deal))
        else:
            await self.pool.put_back(options.game, deal)
