"""What entrants and officials ask of a tournament."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Ok, Player
from samedeal_protocol.messages.chat import Appoint, Silence
from samedeal_protocol.messages.racing import BoardEvent, GetBoard
from samedeal_protocol.messages.tournaments import (
    Admit,
    CreateTournament,
    Disqualify,
    EditTournament,
    Enter,
    Follow,
    GetTournament,
    InTournament,
    NextDeal,
    OfficialRequest,
    Reinstate,
    Reinstated,
    StartRound,
    TournamentRequest,
    TournamentSeat,
    Unfollow,
    Withdraw,
)
from samedeal_server.accounts.entry_lists import find_listed, with_ids
from samedeal_server.accounts.lookup import find_account
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import new_tournament_code, tidy_room_code
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.delivery.peers import Caller, Peer
from samedeal_server.hosting.attendance_check import AttendanceCheck
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.router import Router
from samedeal_server.room.step import Arrange, Ask
from samedeal_server.storage.clubs.membership import require_in
from samedeal_server.storage.engines.database import Reader
from samedeal_server.storage.players.players import PlayerStore
from samedeal_server.storage.tournaments.tournaments import TournamentStore
from samedeal_server.tournament_rules import creation, entry, officiating, progress
from samedeal_server.tournament_rules.tournament import Career, NewPlace, Tournament
from samedeal_server.tournaments.changes import Changes
from samedeal_server.tournaments.chat import TournamentChat
from samedeal_server.tournaments.dealing import Dealing
from samedeal_server.tournaments.feeds import Feeds
from samedeal_server.tournaments.views import Views


@dataclass(eq=False, kw_only=True)
class TournamentRequests:
    store: TournamentStore
    players: PlayerStore
    views: Views
    changes: Changes
    dealing: Dealing
    feeds: Feeds
    chat: TournamentChat
    attendance_check: AttendanceCheck
    router: Router
    committer: Committer
    deal_rate: RateLimit
    most_open: int | None
    clock: Clock

    async def answer(self, request: TournamentRequest, caller: Caller) -> Struct | None:
        """Returns the reply, or None if it has been sent. Raises Refused."""
        peer = caller.peer
        if isinstance(request, CreateTournament):
            return InTournament(await self._create(request, peer.signed_in(), peer.address))
        if isinstance(request, Unfollow):
            self.feeds.unfollow(peer, tidy_room_code(request.tournament))
            return Ok()
        code = await self.views.find(request.tournament or "", peer.player, peer.address)
        if isinstance(request, Follow):
            self.feeds.follow(peer, code)
            self.chat.begin_again(peer, code)
            return await self.views.page(GetTournament(code), peer.player, peer.address)
        player = peer.signed_in()
        await self.committer.require_settled()  # A race of the tournament may be closing.
        match request:
            case Enter():
                await self._enter(code, player)
            case Withdraw():
                await self.changes.apply(code, lambda t, *_: entry.withdraw(t, player.id))
            case NextDeal():
                await self._next_deal(code, player, request.deal, caller)
                return None
            case _:
                note = await self._officiate(code, player, request)
                if isinstance(request, Reinstate):
                    return Reinstated(note)
        return Ok()

    def hang_up(self, peer: Peer) -> None:
        self.feeds.hang_up(peer)

    async def _create(self, asked: CreateTournament, by: Player, address: str) -> str:
        if earlier := await self.store.by_key(by.id, asked.key):
            return earlier
        now_ms = self.clock.now().wall_ms
        if asked.club is not None:
            asked = replace(asked, club=tidy_room_code(asked.club))
        asked = await with_ids(self.players, asked)
        tournament = creation.create(new_tournament_code(), by, asked, now_ms)
        progress.expect_deal(tournament.state, now_ms)
        self.deal_rate.check(address)

        async def require_right(db: Reader) -> None:
            if asked.club is not None:
                await require_in(db, asked.club, by.id, officer=True)

        code = await self.store.add(tournament, asked.key, self.most_open, require_right)
        self.deal_rate.charge(address, tournament.state.rules.deals)
        await self.dealing.wait_for_new(code)
        return code

    async def _enter(self, code: str, player: Player) -> None:
        """The player's games are counted only as far as the tournament asks."""

        def enter(career: Career, counted_to: int, tournament: Tournament, *_: object) -> bool:
            if tournament.state.min_races > counted_to:  # An official has just asked for more.
                return False
            tournament.careers[player.id] = career
            entry.enter(tournament, player)
            return True

        entered = False
        while not entered:
            needed = (await self.store.state(code)).min_races
            career = await self.store.career(player.id, needed, self.clock.now().wall_ms)
            entered = await self.changes.apply(code, partial(enter, career, needed))

    async def _next_deal(self, code: str, player: Player, deal: int | None, caller: Caller) -> None:
        async with self.views.reading(code) as cached:
            awaited = entry.awaited_deal(cached.tournament, player.id, deal)
        if awaited:
            await self.dealing.wait(code, awaited)
        ended = await self._heats_ended(code, player)
        attempt, new = await self.changes.apply(
            code, lambda t, new_place, _: entry.next_deal(t, player.id, deal, new_place, ended)
        )
        seat = TournamentSeat(attempt.room, attempt.race, attempt.deal)
        self.committer.reply(caller, seat, certain=True)
        if not new:
            await asyncio.sleep(0)  # Another device may have begun it in the same commit.
            self.router.introduce(caller.peer, player, attempt.room)

    async def _heats_ended(self, code: str, player: Player) -> list[str]:
        """The races that go on, though the player's own game in them is over."""
        async with self.views.reading(code) as cached:
            heats = [
                a for a in cached.tournament.in_play.get(player.id, {}).values() if not a.alone
            ]
        boards = [await self.router.ask(a.room, Ask(player, GetBoard(a.race))) for a in heats]
        return [b.race for b in boards if isinstance(b, BoardEvent) and b.status != "playing"]

    async def _officiate(self, code: str, by: Player, request: OfficialRequest) -> str | None:
        """Returns any note for the official."""
        async with self.views.reading(code) as cached:
            officiating.require_right(cached.tournament, by.id, request)
            next_round = len(cached.tournament.state.rounds) + 1
        absent: set[str] = set()
        named, listed = None, []
        if isinstance(request, StartRound):
            await self.dealing.wait(code, next_round)
            async with self.views.reading(code) as cached:
                players = cached.tournament.active()
            absent = (await self.attendance_check.everywhere(players)).absent(players)
        elif isinstance(request, EditTournament):
            listed = await find_listed(self.players, request.entry_list or ())
        elif isinstance(request, Admit | Disqualify | Reinstate | Appoint | Silence):
            with suppress(Refused):  # A deleted player is known only to the tournament, by id.
                named = (await find_account(self.players, request.player)).player

        def officiate(tournament: Tournament, new_place: NewPlace, now_ms: int) -> str | None:
            facts = officiating.Facts(new_place, absent, named, listed)
            return officiating.officiate(tournament, by, request, facts, now_ms)

        note = await self.changes.apply(code, officiate)
        if isinstance(request, Silence):
            for round in (await self.store.state(code)).rounds:
                for room in round.rooms:
                    self.router.submit(room, Arrange(None, request, named))
        return note
