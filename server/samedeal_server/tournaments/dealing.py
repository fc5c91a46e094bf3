"""Finds tournaments their deals. One that somebody waits to play is made before any other's."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from samedeal_protocol.deals import Deal
from samedeal_server.base.clock import Clock
from samedeal_server.base.tasks import Tasks
from samedeal_server.storage.tournaments.tournaments import TournamentStore
from samedeal_server.tournament_rules import progress
from samedeal_server.tournament_rules.state import State
from samedeal_server.tournament_rules.tournament import NewPlace, Tournament
from samedeal_server.tournaments.changes import Changes
from samedeal_server.workers.pool import Order, Pool, Urgency

_PATIENCE_MS = 5000


@dataclass
class _Job:
    order: Order
    awaited: int = 0  # Somebody has asked to play the deal of this number.
    made: int = 0  # How many deals the tournament had when the job last looked.
    ended: bool = False
    advanced: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(eq=False, kw_only=True)
class Dealing:
    store: TournamentStore
    changes: Changes
    pool: Pool
    tasks: Tasks
    clock: Clock
    _jobs: dict[str, _Job] = field(default_factory=dict, init=False)

    async def take_on(self, state: State) -> None:
        """Make whatever deals are missing. The tournament is then not due for a while."""
        if state.needs_deals:
            self._start(state)
            if state.deal_by_ms <= self.clock.now().wall_ms:
                await self.changes.apply(state.code, _put_off)

    async def wait_for_new(self, code: str) -> None:
        """Wait for its first deal, and for the rest too unless other tournaments are in line."""
        await self.wait(code, 1, for_play=False)
        if self._jobs.keys() == {code}:
            await self.wait(code, (await self.store.state(code)).rules.deals, for_play=False)

    async def wait(self, code: str, number: int, *, for_play: bool = True) -> None:
        """Return when the tournament has this deal, or after a few seconds if it has not."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as limit:
                at_ms = self.clock.now().steady_ms + _PATIENCE_MS
                timer = self.clock.call_at(at_ms, partial(limit.reschedule, 0))
                try:
                    await self._wait(code, number, awaited=number if for_play else 0)
                finally:
                    timer.cancel()

    async def _wait(self, code: str, number: int, awaited: int) -> None:
        state = await self.store.state(code)
        if state.needs_deals and not state.has_deal(number):
            job = self._start(state, awaited)
            while job.made < number and not job.ended:
                await job.advanced.wait()

    def _start(self, state: State, awaited: int = 0) -> _Job:
        if (job := self._jobs.get(state.code)) is None:
            order = Order(state.rules.game, state.rules.grade, Urgency.LATER)
            job = self._jobs[state.code] = _Job(order)
            self.tasks.start(self, state.code, partial(self._deal, state.code))
        job.awaited = max(job.awaited, awaited)
        self._set_urgency(job, state)
        return job

    def _set_urgency(self, job: _Job, state: State) -> None:
        soon = progress.needs_deal_soon(state, self.clock.now().wall_ms)
        urgent = soon or not state.has_deal(job.awaited)
        job.order.urgency = Urgency.TOURNAMENT if urgent else Urgency.LATER

    async def _deal(self, code: str) -> None:
        job = self._jobs[code]
        while (state := await self.store.state(code)).needs_deals:
            job.made = len(state.commitments)
            job.advanced.set()
            job.advanced.clear()
            job.order.game, job.order.grade = state.rules.game, state.rules.grade
            self._set_urgency(job, state)
            deal = await self.pool.take(job.order)
            if not await self.changes.apply(code, partial(_add, deal)):
                await self.pool.put_back(state.rules.game, deal)
        del self._jobs[code]
        job.ended = True
        job.advanced.set()


def _add(deal: Deal, tournament: Tournament, _: NewPlace, now_ms: int) -> bool:
    if needed := tournament.state.needs_deals:
        tournament.add_deal(deal)
        progress.expect_deal(tournament.state, now_ms)
    return needed


def _put_off(tournament: Tournament, _: NewPlace, now_ms: int) -> None:
    progress.expect_deal(tournament.state, now_ms)
