"""Pushes the top of today's leaderboard to those who subscribe to it."""

import asyncio
from typing import assert_never

from msgspec import Struct

from samedeal_protocol.games import find_game
from samedeal_protocol.messages.base import Ok
from samedeal_protocol.messages.leaderboards import (
    GetLeaderboard,
    Leaderboard,
    LeaderboardEvent,
    LiveBoardRequest,
    Subscribe,
    Unsubscribe,
)
from samedeal_server.base.signals import Signals
from samedeal_server.contest.leaderboards import Leaderboards
from samedeal_server.delivery.peers import Peer
from samedeal_server.delivery.spectators import Spectators
from samedeal_server.room.step import Send

_ROWS = 20
_AT_MOST_EVERY_MS = 1000


class LiveBoards:
    def __init__(self, leaderboards: Leaderboards, signals: Signals) -> None:
        self._leaderboards = leaderboards
        self._signals = signals
        self._turn = asyncio.Lock()  # No change is pushed while a newcomer's first page is read.
        self._spectators: dict[str, Spectators] = {}
        self._told: dict[str, Leaderboard | None] = {}

    async def answer(self, request: LiveBoardRequest, peer: Peer) -> Struct:
        match request:
            case Subscribe():
                return await self._subscribe(peer, request.game)
            case Unsubscribe():
                if spectators := self._spectators.get(find_game(request.game).name):
                    spectators.peers.pop(peer, None)
                return Ok()
            case _:
                assert_never(request)

    def hang_up(self, peer: Peer) -> None:
        for spectators in self._spectators.values():
            spectators.peers.pop(peer, None)

    async def keep_pushing(self) -> None:
        await self._signals.keep_up("boards", self._push, gap_ms=_AT_MOST_EVERY_MS)

    async def _subscribe(self, peer: Peer, typed: str) -> Leaderboard:
        async with self._turn:
            page = await self._top(typed)
            if peer.open:
                self._spectators.setdefault(page.game, Spectators()).admit(peer)
                if page != self._told.setdefault(page.game, page):
                    self._told[page.game] = None  # Subscribers differ, so the next read is sent.
            return page

    async def _push(self) -> None:
        async with self._turn:
            for game, spectators in tuple(self._spectators.items()):
                if not spectators.peers:
                    spectators.close()
                    del self._spectators[game], self._told[game]
                elif (page := await self._top(game)) != self._told[game]:
                    self._told[game] = page
                    spectators.post(Send(LeaderboardEvent(page), (), watchers=True))
                    spectators.serve()

    async def _top(self, game: str) -> Leaderboard:
        return await self._leaderboards.page(GetLeaderboard(game, limit=_ROWS), None)
