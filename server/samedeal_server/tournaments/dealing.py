"""Finds a new tournament its deals, one at a time, and behind every race and daily that waits."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from samedeal_protocol.deals import Deal
from samedeal_server.base.tasks import Tasks, wait_briefly
from samedeal_server.storage.tournaments.tournaments import TournamentStore
from samedeal_server.tournament_rules.state import State
from samedeal_server.tournament_rules.tournament import NewPlace, Tournament
from samedeal_server.tournaments.changes import Changes
from samedeal_server.workers.pool import Pool

# If no deal has come for this long, another node takes a hand. Both at once do no harm.
TAKE_OVER_MS = 10_000
_PATIENCE_S = 5


@dataclass(eq=False)
class Dealing:
    _store: TournamentStore
    _changes: Changes
    _pool: Pool
    _tasks: Tasks
    _dealt: dict[str, asyncio.Event] = field(default_factory=dict, init=False)

    def start(self, code: str) -> asyncio.Event:
        """Returns what is set when the tournament needs no more deals."""
        if code not in self._dealt:
            self._dealt[code] = asyncio.Event()
            self._tasks.start(self, code, partial(self._deal, code))
        return self._dealt[code]

    async def wait(self, code: str) -> None:
        """Return when the tournament has its deals, or after a few seconds if it has not."""
        if _needs_deal(await self._store.state(code)):
            await wait_briefly(self.start(code), _PATIENCE_S)

    async def _deal(self, code: str) -> None:
        while _needs_deal(state := await self._store.state(code)):
            deal = await self._pool.take(state.rules.game, state.rules.grade, patient=True)
            if not await self._changes.apply(code, partial(_add, deal)):
                await self._pool.put_back(state.rules.game, deal)
        self._dealt.pop(code).set()


def _needs_deal(state: State) -> bool:
    return not (state.dealt or state.closed)


def _add(deal: Deal, tournament: Tournament, _: NewPlace, now_ms: int) -> bool:
    if needed := _needs_deal(tournament.state):
        tournament.add_deal(deal)
        tournament.state.deal_by_ms = now_ms + TAKE_OVER_MS
    return needed
