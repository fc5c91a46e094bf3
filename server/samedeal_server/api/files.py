"""Files to download: a tournament's table and date, and a club's calendar."""

import asyncio
from dataclasses import dataclass

from samedeal_protocol.errors import Refused
from samedeal_protocol.spreadsheet import tournament_csv
from samedeal_server.api.calendars import calendar_of
from samedeal_server.api.pacing import Pacing
from samedeal_server.base.clock import Clock
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.clubs.views import WEEKS_SHOWN, ClubViews
from samedeal_server.storage.store import Store
from samedeal_server.tournaments.views import Views

_PAST_EVENTS = 20
_RESULTS_FOR_A_QUERY = 500  # Writing out so many counts as one more query.


@dataclass(eq=False)
class Files:
    views: Views
    club_views: ClubViews
    store: Store
    pacing: Pacing
    rates: RateLimits
    clock: Clock

    async def table(self, typed: str, address: str, *, for_excel: bool) -> bytes:
        """Raises Refused or StoreError, as `calendar` does."""
        async with self.views.reading(await self._find(typed, address)) as cached:
            whole = await self.views.onlookers(cached, 0, len(cached.tournament.people))
        self.rates.queries.charge(address, whole.total * len(whole.deals) // _RESULTS_FOR_A_QUERY)
        text = await asyncio.to_thread(tournament_csv, whole, whole.rows, for_excel=for_excel)
        return text.encode()

    async def calendar(self, typed: str, address: str, site: str) -> bytes:
        """`site` is the server's address as the client knows it, for the event's link."""
        state = await self.store.tournaments.state(await self._find(typed, address))
        return await asyncio.to_thread(calendar_of, None, [state], site, self._now_ms())

    async def club_calendar(self, secret: str, address: str, site: str) -> bytes:
        """The club's tournaments, and its coming weeks. A week keeps its id when it is made."""
        await self.pacing.count_query(address)
        if (found := await self.store.clubs.by_calendar(secret)) is None:
            self.rates.guesses.take(address)
            raise Refused("not_found", "That calendar's address is wrong, or its member has left")
        club, name = found
        states = [t.state for t in await self.club_views.tournaments(club, "", _PAST_EVENTS)]
        plans, now_ms = await self.store.schedules.of_club(club), self._now_ms()
        for plan in plans:
            states += plan.weeks_to_come(now_ms, WEEKS_SHOWN)
        return await asyncio.to_thread(calendar_of, name, states, site, now_ms)

    def _now_ms(self) -> int:
        return self.clock.now().wall_ms

    async def _find(self, typed: str, address: str) -> str:
        await self.pacing.count_query(address)
        return await self.views.find(typed, None, address)
