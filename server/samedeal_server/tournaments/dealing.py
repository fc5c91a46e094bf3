"""Finds a new tournament its deals, one at a time, and behind every race and daily that waits."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from samedeal_protocol.deals import Deal
from samedeal_server.base.clock import Clock
from samedeal_server.base.tasks import Tasks
from samedeal_server.storage.tournaments.tournaments import TournamentStore
from samedeal_server.tournament_rules.state import State
from samedeal_server.tournament_rules.tournament import NewPlace, Tournament
from samedeal_server.tournaments.changes import Changes
from samedeal_server.workers.pool import Pool

# If no deal has come for this long, another node takes a hand. Both at once do no harm.
TAKE_OVER_MS = 10_000
_PATIENCE_MS = 5000


@dataclass(eq=False, kw_only=True)
class Dealing:
    store: TournamentStore
    changes: Changes
    pool: Pool
    tasks: Tasks
    clock: Clock
    _dealt: dict[str, asyncio.Event] = field(default_factory=dict, init=False)

    def start(self, code: str) -> asyncio.Event:
        """Returns what is set when the tournament needs no more deals."""
        if code not in self._dealt:
            self._dealt[code] = asyncio.Event()
            self.tasks.start(self, code, partial(self._deal, code))
        return self._dealt[code]

    async def wait(self, code: str) -> None:
        """Return when the tournament has its deals, or after a few seconds if it has not."""
        if not _needs_deal(await self.store.state(code)):
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as limit:
                at_ms = self.clock.now().steady_ms + _PATIENCE_MS
                timer = self.clock.call_at(at_ms, partial(limit.reschedule, 0))
                try:
                    await self.start(code).wait()
                finally:
                    timer.cancel()

    async def _deal(self, code: str) -> None:
        while _needs_deal(state := await self.store.state(code)):
            deal = await self.pool.take(state.rules.game, state.rules.grade, patient=True)
            if not await self.changes.apply(code, partial(_add, deal)):
                await self.pool.put_back(state.rules.game, deal)
        self._dealt.pop(code).set()


def _needs_deal(state: State) -> bool:
    return not (state.dealt or state.closed)


def _add(deal: Deal, tournament: Tournament, _: NewPlace, now_ms: int) -> bool:
    if needed := _needs_deal(tournament.state):
        tournament.add_deal(deal)
        tournament.state.deal_by_ms = now_ms + TAKE_OVER_MS
    return needed
