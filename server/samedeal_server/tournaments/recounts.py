"""Brings a finished tournament up to date with bans and the like, once somebody is to be shown it.

That leaves its version alone, so nobody is sent an event, and no copy of it stays in memory.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from samedeal_server.base.shared_work import SharedWork
from samedeal_server.storage.engines.database import Database, in_turn
from samedeal_server.storage.tournaments import tournament_notices, tournament_rows
from samedeal_server.storage.tournaments.tournaments import TournamentStore
from samedeal_server.tournament_rules import progress
from samedeal_server.tournament_rules.table import note_ranks
from samedeal_server.tournament_rules.tournament import Tournament
from samedeal_server.tournaments.cache import build_table


class Recounts:
    def __init__(self, *, db: Database, store: TournamentStore) -> None:
        self._store = store
        self._db = db
        self._work = SharedWork[None]()
        self._turn = asyncio.Lock()  # The moves' commits never queue behind more than one of these.

    async def up_to_date(self, read: Callable[[], Awaitable[list[Tournament]]]) -> list[Tournament]:
        """A list of tournaments, which is read again if any of them has to catch up."""
        found = await read()
        finished = [each.state.code for each in found if each.state.finished_ms is not None]
        if not (stale := await self._store.to_recount(finished)):
            return found
        await self.catch_up(stale)
        return await read()

    async def catch_up(self, codes: Iterable[str]) -> None:
        for code in codes:
            await self._work.run(code, partial(self._catch_up, code))

    async def _catch_up(self, code: str) -> None:
        async with self._turn:
            if not await self._store.has_late_news(code):
                return
            async with self._db.snapshot() as db:  # The long reading holds up no write.
                stored = await tournament_rows.read(db, code, None)
            async with in_turn(self._db) as tx:
                stored = await tournament_rows.read(tx, code, stored)
                tournament = stored.tournament
                await tournament_notices.take_late_news(tx, tournament.state)
                if (finished_ms := tournament.state.finished_ms) is not None:
                    progress.settle(tournament, finished_ms)
                    note_ranks(tournament, await build_table(tournament))
                await tournament_rows.amend(tx, stored)
