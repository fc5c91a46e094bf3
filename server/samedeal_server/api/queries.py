"""Answers queries, the same over the WebSocket and under `/api/`."""

from dataclasses import dataclass
from typing import assert_never

from msgspec import Struct

from samedeal_protocol import requests
from samedeal_protocol.replies import Player, RecordReply
from samedeal_server.api.pacing import Pacing
from samedeal_server.contest.dailies import Dailies
from samedeal_server.contest.leaderboards import Leaderboards
from samedeal_server.contest.profiles import Profiles
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.public_rooms import PublicRooms


@dataclass(eq=False)
class Queries:
    _public_rooms: PublicRooms
    _archive: Archive
    _dailies: Dailies
    _leaderboards: Leaderboards
    _profiles: Profiles
    _pacing: Pacing

    async def answer(self, query: requests.Query, asker: Player | None, address: str) -> Struct:
        """Raises Refused or StoreError."""
        await self._pacing.count_query(address)
        match query:
            case requests.ListRooms():
                return await self._public_rooms.everywhere()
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
            case _:
                assert_never(query)
