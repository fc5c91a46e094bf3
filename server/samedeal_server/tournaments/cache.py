"""This server's copies of the tournaments in use. Any node may change the stored one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from samedeal_protocol.messages.tournaments import Entrant
from samedeal_server.base.clock import Clock
from samedeal_server.storage.engines.database import Database, Reader
from samedeal_server.storage.tournaments.tournament_rows import Stored
from samedeal_server.storage.tournaments.tournaments import TournamentStore
from samedeal_server.tournament_rules import view
from samedeal_server.tournament_rules.table import Table
from samedeal_server.tournament_rules.tournament import Tournament

_KEPT_MS = 120_000
_ROWS_AT_ONCE = 50


class CachedTournament:
    """It may be read and changed only by whoever holds it: see `TournamentCache.hold`."""

    def __init__(self, code: str, store: TournamentStore) -> None:
        self.code = code
        self._store = store
        self.stored: Stored | None = None
        self.turn = asyncio.Lock()
        self.holders = 0  # Those who wait for it count too.
        self.used_at = 0
        self._table: Table | None = None
        self._rows: dict[str, Entrant] = {}  # Those that have been made from that table.

    @property
    def tournament(self) -> Tournament:
        assert self.stored
        return self.stored.tournament

    async def refresh(self, db: Reader) -> None:
        # A reading that is cut short leaves it half changed.
        known, self.stored = self.stored, None
        self.keep(await self._store.read(db, self.code, known), known)

    def keep(self, stored: Stored, before: Stored | None) -> None:
        if before is None or not before.head.shows_the_same_as(stored.head):
            self._table, self._rows = None, {}
        self.stored = stored

    async def table(self) -> Table:
        if self._table is None:
            self._table = await build_table(self.tournament)
        return self._table

    async def rows(self, part: slice) -> list[Entrant]:
        """These rows of the table, as an onlooker sees them."""
        table, made = await self.table(), self._rows
        for person in table.order[part]:
            if person.id not in made:
                made[person.id] = view.row(self.tournament, table, person)
                if len(made) % _ROWS_AT_ONCE == 0:
                    await asyncio.sleep(0)
        return [made[person.id] for person in table.order[part]]


async def build_table(tournament: Tournament, *, ignoring_bans: bool = False) -> Table:
    """Races are served between its deals."""
    table = Table(tournament, ignoring_bans=ignoring_bans)
    for _ in table.build():
        await asyncio.sleep(0)
    return table


class TournamentCache:
    def __init__(self, db: Database, store: TournamentStore, clock: Clock) -> None:
        self._db = db
        self._store = store
        self._clock = clock
        self._cached: dict[str, CachedTournament] = {}

    def __len__(self) -> int:
        return len(self._cached)

    def __contains__(self, code: str) -> bool:
        return code in self._cached

    @asynccontextmanager
    async def hold(self, code: str) -> AsyncIterator[CachedTournament]:
        """The up-to-date copy of a tournament that exists, for the caller alone."""
        cached = self._cached[code] = self._cached.get(code) or CachedTournament(code, self._store)
        cached.holders += 1
        try:
            async with cached.turn:
                head, stored = await self._store.head(code), cached.stored
                if not (stored and head == stored.head):
                    async with self._db.snapshot(urgent=not (head and head.finished)) as db:
                        await cached.refresh(db)
                yield cached
        finally:
            cached.holders -= 1
            cached.used_at = self._clock.now().steady_ms

    def drop_unused(self) -> list[str]:
        """Returns their codes."""
        before = self._clock.now().steady_ms - _KEPT_MS
        unused = [c.code for c in self._cached.values() if not c.holders and c.used_at < before]
        for code in unused:
            del self._cached[code]
        return unused
