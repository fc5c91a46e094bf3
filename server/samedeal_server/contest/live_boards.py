"""Pushes the top of today's leaderboard to those who subscribe to it."""

from functools import partial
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
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.base.tasks import Tasks
from samedeal_server.contest.leaderboards import Leaderboards
from samedeal_server.delivery.peers import Peer
from samedeal_server.delivery.spectators import Spectators
from samedeal_server.room.step import Send

_ROWS = 20
_READ_EVERY_MS = 1000


class LiveBoards:
    """It reads the board again and again, so a change shows whichever process made it."""

    def __init__(self, leaderboards: Leaderboards, clock: Clock, tasks: Tasks) -> None:
        self._leaderboards = leaderboards
        self._clock = clock
        self._tasks = tasks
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

    async def _subscribe(self, peer: Peer, typed: str) -> Leaderboard:
        page = await self._top(typed)
        if peer.open:
            if page.game not in self._spectators:
                self._spectators[page.game], self._told[page.game] = Spectators(), page
                self._tasks.start(self, page.game, partial(self._push, page.game))
            elif page != self._told[page.game]:
                self._told[page.game] = None  # Subscribers now differ, so the next read is sent.
            self._spectators[page.game].admit(peer)
        return page

    async def _push(self, game: str) -> None:
        spectators = self._spectators[game]
        while spectators.peers:
            await sleep(self._clock, _READ_EVERY_MS)
            if (page := await self._top(game)) != self._told[game]:
                self._told[game] = page
                spectators.post(Send(LeaderboardEvent(page), (), watchers=True))
                spectators.serve()
        self._spectators.pop(game).close()

    async def _top(self, game: str) -> Leaderboard:
        return await self._leaderboards.page(GetLeaderboard(game, limit=_ROWS), None)
