"""A tournament as a file: its table for a spreadsheet, and its date for a calendar."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime

from samedeal_protocol.games import GAMES
from samedeal_protocol.spreadsheet import tournament_csv
from samedeal_server.api.pacing import Pacing
from samedeal_server.base.clock import Clock
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.contest.tournaments.views import Views
from samedeal_server.tournament import progress
from samedeal_server.tournament.state import State

_RESULTS_FOR_A_QUERY = 500  # Writing out so many counts as one more query.


@dataclass(eq=False)
class TournamentFiles:
    _views: Views
    _pacing: Pacing
    _queries: RateLimit
    _clock: Clock

    async def table(self, typed: str, address: str, *, for_excel: bool) -> bytes:
        """Raises Refused or StoreError, as `calendar` does."""
        async with self._views.reading(await self._find(typed, address)) as mirror:
            whole = await self._views.onlookers(mirror, 0, len(mirror.tournament.people))
        self._queries.charge(address, whole.total * len(whole.deals) // _RESULTS_FOR_A_QUERY)
        text = await asyncio.to_thread(tournament_csv, whole, whole.rows, for_excel=for_excel)
        return text.encode()

    async def calendar(self, typed: str, address: str, site: str) -> bytes:
        """`site` is the server's address as the client knows it, for the event's link."""
        async with self._views.reading(await self._find(typed, address)) as mirror:
            return _calendar(mirror.tournament.state, site, self._clock.now().wall_ms)

    async def _find(self, typed: str, address: str) -> str:
        await self._pacing.count_query(address)
        return await self._views.find(typed, None, address)


def _calendar(state: State, site: str, now_ms: int) -> bytes:
    """It has no event until the start has a time. A subscriber then gets it by itself."""
    from icalendar import Calendar, Event  # It is slow to import, and many servers never need it.

    calendar = Calendar()
    calendar.add("prodid", "-//samedeal//tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", state.name)
    if start_ms := state.started_ms or state.starts_at_ms:
        rules, link, event = state.rules, f"{site}/t/{state.code}", Event()
        deals = f"{rules.deals} deal{'s' * (rules.deals > 1)}"
        event.add("uid", f"{state.code}@samedeal")
        event.add("sequence", state.log[-1].number if state.log else 0)
        event.add("dtstamp", _moment(now_ms))
        event.add("dtstart", _moment(start_ms))
        event.add("dtend", _moment(max(_end_ms(state, start_ms), start_ms + 1000)))
        event.add("summary", state.name)
        event.add("description", f"{GAMES[rules.game].title} on samedeal, {deals}: {link}")
        event.add("url", link)
        if state.closed and state.started_ms is None:
            event.add("status", "CANCELLED")
        calendar.add_component(event)
    packed: bytes = calendar.to_ical()
    return packed


def _end_ms(state: State, start_ms: int) -> int:
    """For rounds, that is when the last ends if each takes all its time. Making up is left out."""
    rules = state.rules
    if rules.format == "anytime":
        return state.closed_ms or progress.closes_at_ms(state) or start_ms
    played_out = state.rounds and (state.closed or len(state.rounds) == rules.deals)
    if played_out and (ended_ms := state.rounds[-1].ended_ms):
        return ended_ms
    round_s = rules.countdown_s + rules.limit_s + state.break_s
    return start_ms + (rules.deals * round_s - state.break_s) * 1000


def _moment(wall_ms: int) -> datetime:
    return datetime.fromtimestamp(wall_ms // 1000, UTC)
