"""What members and officers ask of a club."""

import asyncio
from dataclasses import dataclass
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Ok, Player
from samedeal_protocol.messages.clubs import (
    ClubInvite,
    ClubRequest,
    CreateClub,
    EditClub,
    EndSchedule,
    GetClub,
    InClub,
    Invitation,
    JoinClub,
    LeaveClub,
    ListClubs,
    NewInvite,
    NewSeason,
    OfficerRequest,
    RemoveMember,
    Schedule,
    Scheduled,
    SetOfficer,
    SkipWeek,
)
from samedeal_protocol.messages.tournaments import CreateTournament, NewTournament
from samedeal_server.accounts.entry_lists import with_ids
from samedeal_server.accounts.lookup import find_account
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import new_invite, new_tournament_code, tidy_invite, tidy_room_code
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.base.settings import Settings
from samedeal_server.club_rules.club import check_founder
from samedeal_server.club_rules.schedule import Plan
from samedeal_server.club_rules.weeks import read_weekly
from samedeal_server.clubs.views import ClubViews
from samedeal_server.delivery.peers import Peer
from samedeal_server.scoring.days import timestamp
from samedeal_server.storage.store import Store
from samedeal_server.tournament_rules import creation


@dataclass(eq=False, kw_only=True)
class ClubRequests:
    store: Store
    views: ClubViews
    rates: RateLimits
    settings: Settings
    clock: Clock

    async def answer(self, request: ClubRequest, peer: Peer) -> Struct:
        """Raises Refused."""
        by, address = peer.signed_in(), peer.address
        match request:
            case CreateClub():
                return await self._create(request, by, address)
            case JoinClub():
                return await self._join(request.invite, by, address)
            case LeaveClub():
                code = tidy_room_code(request.club)
                async with self.store.clubs.changing(code, by.id, self._now_ms()) as left:
                    left.leave(by.id)
                return Ok()
            case GetClub():
                return await self.views.page(
                    tidy_room_code(request.club), request.season, by, address
                )
            case ListClubs():
                return await self.views.listing(by)
            case Schedule():
                return await self._schedule(request, by, address)
            case _:
                club = tidy_room_code(request.club)
                await self.store.clubs.require(by.id, club, officer=True)
                return await self._as_officer(request, by.id, club) or Ok()

    async def invitation(self, typed: str, address: str) -> Invitation:
        """Raises Refused."""
        self.rates.guesses.check(address)
        if found := await self.store.clubs.invitation(tidy_invite(typed), self._now_ms()):
            return found
        raise self._wrong_invite(address)

    async def make_weeks(self) -> int | None:
        """Make a week's tournament as the one before it starts. Returns when one is next due."""
        return await self.store.schedules.advance_one(self._now_ms())

    async def _create(self, asked: CreateClub, by: Player, address: str) -> ClubInvite:
        moderator = await self.store.players.is_moderator(by.id)
        check_founder(members_only=self.settings.members_only, moderator=moderator)
        name = creation.read_title(asked.name)
        self.rates.new_clubs.take(address)
        return await self.store.clubs.add(by, name, asked.key, self.settings.limits, self._now_ms())

    async def _join(self, typed: str, by: Player, address: str) -> InClub:
        self.rates.guesses.check(address)
        limits, invite = self.settings.limits, tidy_invite(typed)
        if club := await self.store.clubs.join(by, invite, limits, self._now_ms()):
            return InClub(club)
        raise self._wrong_invite(address)

    def _wrong_invite(self, address: str) -> Refused:
        self.rates.guesses.try_take(address)
        return Refused("not_found", "That invite is wrong, or has been replaced")

    async def _schedule(self, asked: Schedule, by: Player, address: str) -> Scheduled:
        if asked.club is None:
            raise Refused("bad_request", "A schedule needs a `club`")
        club = tidy_room_code(asked.club)
        await self.store.clubs.require(by.id, club, officer=True)
        if asked.starts_at is not None:
            raise Refused(
                "bad_request", "A schedule starts by `weekday` and `time`, not `starts_at`"
            )
        weekly = await asyncio.to_thread(read_weekly, asked.weekday, asked.time, asked.zone)
        title = creation.read_title(asked.name)
        shared = {name: getattr(asked, name) for name in NewTournament.__struct_fields__}
        options = replace(CreateTournament(**shared), club=club, name=title)
        options = await with_ids(self.store.players, options)
        plan, now_ms = Plan(new_tournament_code(), by.id, weekly, options), self._now_ms()
        trial = plan.tournament_on(plan.days(now_ms, 1)[0], "", now_ms)  # It checks the options.
        self.rates.tournament_deals.check(address)
        most = self.settings.limits.schedules_per_club
        plan = await self.store.schedules.add(club, plan, most, now_ms)
        self.rates.tournament_deals.charge(address, trial.state.rules.deals)
        return Scheduled(
            plan.code, [timestamp(plan.weekly.start_ms(day)) for day in plan.days(now_ms)]
        )

    async def _as_officer(self, request: OfficerRequest, by: str, club: str) -> Struct | None:
        store, now_ms = self.store, self._now_ms()
        match request:
            case SkipWeek():
                await store.schedules.skip(by, club, request, now_ms)
            case EndSchedule():
                await store.schedules.end(by, club, request.schedule, now_ms)
            case SetOfficer():
                player = (await find_account(store.players, request.player)).player
                async with store.clubs.changing(club, player.id, now_ms) as changed:
                    changed.set_officer(by, player, officer=request.officer)
            case RemoveMember():
                player = (await find_account(store.players, request.player)).player
                invite = new_invite()
                async with store.clubs.changing(club, player.id, now_ms) as changed:
                    changed.remove(by, player, invite)
                return ClubInvite(club, invite)
            case NewInvite():
                invite = new_invite()
                await store.clubs.replace_invite(by, club, invite)
                return ClubInvite(club, invite)
            case NewSeason():
                await self.views.settle(club)  # What has just finished belongs to the old season.
                await store.seasons.begin(by, club, request.season, now_ms)
            case EditClub():
                if request.name is not None:
                    await store.clubs.rename(by, club, creation.read_title(request.name))
                if request.best is not None:
                    await store.seasons.count_best(by, club, request.best or None)
            case _:
                assert_never(request)
        return None

    def _now_ms(self) -> int:
        return self.clock.now().wall_ms
