"""Answers queries, the same over the WebSocket and under `/api/`."""

import asyncio

from msgspec import Struct

from samedeal_protocol import requests
from samedeal_protocol.replies import Player, RecordReply
from samedeal_server.base.rate_limits import UNPACED_SHARE, RateLimits
from samedeal_server.contest.dailies import Dailies
from samedeal_server.contest.leaderboards import Leaderboards
from samedeal_server.contest.profiles import Profiles
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.router import Router

# A whole allowance, spent at once, would take the core from the races for a second or more.
_PACE_S = 0.02


class Queries:
    def __init__(
        self,
        router: Router,
        archive: Archive,
        dailies: Dailies,
        leaderboards: Leaderboards,
        rate_limits: RateLimits,
    ) -> None:
        self._router = router
        self._archive = archive
        self._dailies = dailies
        self._leaderboards = leaderboards
        self._profiles = Profiles(router.rooms.store, router.rooms.clock)
        self._rate_limits = rate_limits

    async def answer(self, query: requests.Query, asker: Player | None, address: str) -> Struct:
        """Raises Refused or StoreError."""
        self._rate_limits.queries.take(address)
        if self._rate_limits.queries.spent(address) > UNPACED_SHARE:
            await asyncio.sleep(_PACE_S)
        match query:
            case requests.ListRooms():
                return await self._router.listing()
            case requests.GetRecord():
                return RecordReply(await self._archive.record(query.race, address))
            case requests.GetDailies():
                return await self._dailies.status(query.day, asker)
            case requests.GetLeaderboard():
                return await self._leaderboards.page(query, asker)
            case requests.GetProfile():
                return await self._profiles.profile(query.player, asker)
            case requests.GetHistory():
                return await self._profiles.history(query, asker)
