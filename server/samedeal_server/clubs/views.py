"""Reads clubs, for their members."""

import asyncio
import math
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import find_game
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.clubs import ClubList, ClubMember, ClubSchedule, ClubView, Week
from samedeal_server.base.clock import Clock
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.remembered import Remembered
from samedeal_server.base.shared_work import SharedWork
from samedeal_server.club_rules.schedule import Plan
from samedeal_server.club_rules.season_table import SeasonTable
from samedeal_server.hosting.attendance_check import Attendance, AttendanceCheck
from samedeal_server.scoring.days import timestamp
from samedeal_server.storage.store import Store
from samedeal_server.tournament_rules.listing import summary_for
from samedeal_server.tournament_rules.tournament import Tournament
from samedeal_server.tournaments.changes import Changes

WEEKS_SHOWN = 8
_PAST_SHOWN = 30
_REMEMBERED = 100  # So many seasons.
_RANKS_FOR_A_QUERY = 2000  # Adding up so many counts as one more query.


@dataclass(eq=False, kw_only=True)
class ClubViews:
    store: Store
    changes: Changes
    attendance_check: AttendanceCheck
    queries: RateLimit
    clock: Clock
    _members: SharedWork[list[ClubMember]] = field(default_factory=SharedWork)
    _seasons: Remembered[SeasonTable] = field(default_factory=lambda: Remembered(_REMEMBERED))

    async def page(self, code: str, season: int | None, viewer: Player, address: str) -> ClubView:
        """Raises Refused."""
        store = self.store
        club = await store.clubs.read(viewer.id, code)
        if season is not None and season > club.season:
            raise Refused("not_found", f"{club.name} is only in season {club.season}")
        await self.settle(code)
        number = season or club.season
        table, members, plans, found = await asyncio.gather(
            self._season(code, number, address),
            self._members_of(code),
            store.schedules.of_club(code),
            store.tournaments.of_club(code, viewer.id, finished=_PAST_SHOWN, season=number),
        )
        tournaments = sorted(found, key=_order)
        here = await self.attendance_check.everywhere([member.player for member in members])
        me = club.members[viewer.id]
        now_ms = self.clock.now().wall_ms
        await store.tournaments.look_up_careers(tournaments, [viewer.id], now_ms)
        return ClubView(
            club=code,
            name=club.name,
            members=[_with_presence(member, here) for member in members],
            schedules=[_schedule(plan, tournaments, now_ms) for plan in plans],
            tournaments=[
                summary_for(t, viewer, now_ms) for t in tournaments if not t.state.called_off
            ],
            season=table.shown_to(viewer.id),
            seasons=club.season,
            officer=me.officer,
            invite=club.invite if me.officer else None,
            calendar=f"/api/calendars/{me.calendar}.ics",
        )

    async def listing(self, viewer: Player) -> ClubList:
        clubs = []
        for club in await self.store.clubs.of_player(viewer.id):
            coming = await self.tournaments(club.club, viewer.id, 0)
            now_ms = self.clock.now().wall_ms
            await self.store.tournaments.look_up_careers(coming[:1], [viewer.id], now_ms)
            clubs.append(
                replace(club, next=summary_for(coming[0], viewer, now_ms) if coming else None)
            )
        return ClubList(clubs)

    async def tournaments(
        self, club: str, viewer: str, finished: int, season: int | None = None
    ) -> list[Tournament]:
        """The unfinished ones with the soonest first, then so many that finished in the season.

        Without a season, they are of any.
        """
        await self.settle(club)
        found = await self.store.tournaments.of_club(club, viewer, finished=finished, season=season)
        return sorted(found, key=_order)

    async def settle(self, club: str) -> None:
        for code in await self.store.tournaments.with_news_in(club):
            await self.changes.settle(code)

    async def _season(self, club: str, number: int, address: str) -> SeasonTable:
        """Only whoever causes it to be worked out is charged for that."""
        seasons = self.store.seasons

        async def people() -> dict[str, str]:
            return {m.player: m.name for m in await self._members_of(club) if not m.bot}

        async def work_out() -> SeasonTable:
            stored = await seasons.read(club, number, self.store.tournaments.final_ranks, people)
            size = sum(len(ranking.players) for _, ranking in stored.tournaments)
            self.queries.charge(address, size // _RANKS_FOR_A_QUERY)
            return await asyncio.to_thread(SeasonTable, stored, self._seasons.last((club, number)))

        return await self._seasons.get(
            (club, number), await seasons.version(club, number), work_out
        )

    async def _members_of(self, club: str) -> list[ClubMember]:
        clubs = self.store.clubs
        version = await clubs.version(club)
        return await self._members.run((club, version), partial(clubs.members, club, version))


def _order(tournament: Tournament) -> tuple[bool, float]:
    state = tournament.state
    if state.finished_ms is not None:
        return True, -state.finished_ms
    return False, state.started_ms or state.starts_at_ms or math.inf


def _with_presence(member: ClubMember, here: Attendance) -> ClubMember:
    if member.player not in here.connected:
        return member
    return replace(member, online=True, racing=member.player in here.racing)


def _schedule(plan: Plan, tournaments: list[Tournament], now_ms: int) -> ClubSchedule:
    made = plan.made_among(tournament.state for tournament in tournaments)
    weeks = [
        Week(week.day.isoformat(), timestamp(week.start_ms), week.skipped, week.tournament)
        for week in plan.coming(made, now_ms)[:WEEKS_SHOWN]
    ]
    options, weekly = plan.options, plan.weekly
    return ClubSchedule(
        schedule=plan.code,
        name=plan.title,
        game=find_game(options.game).name,
        format=options.format,
        weekday=weekly.weekday,
        time=weekly.time,
        zone=weekly.zone,
        weeks=weeks,
    )
