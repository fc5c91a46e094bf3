"""Reads tournaments. Whatever is due is done first, so a result shows as soon as it is stored."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.tournaments import GetTournament, TournamentList, TournamentView
from samedeal_server.accounts.lookup import find_account
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import tidy_room_code
from samedeal_server.base.cursors import read_cursor, write_cursor
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.hosting.committer import Committer
from samedeal_server.room.seal import TournamentSeal
from samedeal_server.storage.players.players import PlayerStore
from samedeal_server.storage.tournaments.tournaments import TournamentStore
from samedeal_server.tournament_rules import view
from samedeal_server.tournament_rules.listing import summary_for
from samedeal_server.tournament_rules.tournament import Tournament
from samedeal_server.tournaments.cache import CachedTournament, TournamentCache
from samedeal_server.tournaments.changes import Changes


@dataclass(eq=False, kw_only=True)
class Views:
    store: TournamentStore
    players: PlayerStore
    cache: TournamentCache
    changes: Changes
    committer: Committer
    guesses: RateLimit
    clock: Clock

    async def find(self, typed: str, asker: Player | None, address: str) -> str:
        """The tournament's code. A wrong one counts against the address. Raises Refused."""
        code = tidy_room_code(typed)
        try:
            self.guesses.check(address)
        except Refused:
            # A neighbour's guesses must not shut anybody out of a tournament that they are in.
            if not (asker and await self.store.includes(code, asker.id)):
                raise
        if code not in self.cache and await self.store.head(code) is None:
            self.guesses.try_take(address)
            raise Refused("not_found", f"There is no tournament {quoted(typed.strip())}")
        return code

    @asynccontextmanager
    async def reading(self, code: str) -> AsyncIterator[CachedTournament]:
        await self._settle(code)
        async with self.cache.hold(code) as cached:
            yield cached

    async def page(
        self, query: GetTournament, asker: Player | None, address: str
    ) -> TournamentView:
        code = await self.find(query.tournament, asker, address)
        around = None if query.around is None else await find_account(self.players, query.around)
        first = 0 if query.cursor is None else read_cursor(code, query.cursor)[1]
        await self.committer.require_settled()  # The asker's race may be closing.
        async with self.reading(code) as cached:
            table = await cached.table()
            person = cached.tournament.people.get(around.player.id) if around else None
            if person and person.entry and query.cursor is None:
                centred = table.order.index(person) - query.limit // 2
                first = max(0, min(centred, len(table.order) - query.limit))
            page = await self.onlookers(cached, first, query.limit)
            if asker:
                await self.look_up(cached.tournament, page, [asker.id])
                page = view.for_player(page, cached.tournament, table, asker)
            if around and not (asker and asker.id == around.player.id):
                row = (
                    view.row(cached.tournament, table, person) if person and person.entry else None
                )
                page = replace(page, mine=row)
            return page

    async def look_up(
        self, tournament: Tournament, page: TournamentView, viewers: Sequence[str]
    ) -> None:
        """Read what `view.for_player` needs in order to show these viewers the page."""
        await self.store.look_up_careers([tournament], viewers, self.clock.now().wall_ms)
        rows = page.rows if any(map(tournament.is_official, viewers)) else ()
        tournament.findings = await self.store.findings([r.player for r in rows if any(r.results)])

    async def onlookers(self, cached: CachedTournament, first: int, limit: int) -> TournamentView:
        """The view of a cached tournament that the caller holds, as anybody may see it."""
        table, rows = await cached.table(), await cached.rows(slice(first, first + limit))
        page = view.for_onlooker(cached.tournament, table, rows, self.clock.now().wall_ms)
        more = first + limit < page.total
        return replace(page, next=write_cursor(cached.code, (first + limit, ""))) if more else page

    async def listing(self, asker: Player | None) -> TournamentList:
        player = asker.id if asker else None
        for code in await self.store.with_news(player) if player else ():
            await self.changes.settle(code)
        found = await self.store.listed(player)
        now_ms = self.clock.now().wall_ms
        await self.store.look_up_careers(found, [player] if player else [], now_ms)
        return TournamentList([summary_for(each, asker, now_ms) for each in found])

    async def why_sealed(self, seal: TournamentSeal) -> str | None:
        await self._settle(seal.code)
        return view.why_sealed(await self.store.state(seal.code), seal.deal)

    async def _settle(self, code: str) -> None:
        head = await self.store.head(code)
        if head and head.due_ms is not None and head.due_ms <= self.clock.now().wall_ms:
            await self.changes.settle(code)
