"""Pages of leaderboards."""

from collections.abc import Awaitable, Callable
from functools import partial

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import Game, find_game
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.leaderboards import GetLeaderboard, Leaderboard
from samedeal_server.accounts.lookup import find_account
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import tidy_room_code
from samedeal_server.base.cursors import read_cursor, write_cursor
from samedeal_server.scoring.days import day_of, read_day, span_of
from samedeal_server.storage.boards.boards import Place, Window, board_name
from samedeal_server.storage.store import Store


def no_daily(game: Game, daily_games: tuple[str, ...]) -> Refused:
    others = f": try {' or '.join(daily_games)}" if daily_games else ""
    return Refused("not_found", f"This server has no daily for {game.name}{others}")


class Leaderboards:
    def __init__(self, store: Store, clock: Clock, daily_games: tuple[str, ...]) -> None:
        self._store = store
        self._clock = clock
        self._daily_games = daily_games

    async def page(self, query: GetLeaderboard, asker: Player | None) -> Leaderboard:
        game = find_game(query.game)
        day = read_day(query.day, day_of(self._clock.now().wall_ms))
        offered = query.period == "ratings" or game.name in self._daily_games
        if not offered and await self._store.dailies.first_day(game.name) is None:
            raise no_daily(game, self._daily_games)
        span = span_of(day, query.period)
        board = board_name(game.name, span, query.board)
        read_window: Callable[..., Awaitable[Window]] = self._store.boards.window
        if query.club is not None:
            club = tidy_room_code(query.club)
            await self._store.clubs.require(asker.id if asker else "", club)
            read_window = partial(self._store.boards.club_window, club)
        who = asker
        if query.around is not None:
            who = (await find_account(self._store.players, query.around)).player
        after = before = None
        if query.cursor is not None:
            forwards, merit, player = read_cursor(board, query.cursor)
            after, before = (
                (Place(merit, player), None) if forwards else (None, Place(merit, player))
            )
        window = await read_window(
            board,
            query.limit,
            who.id if who else None,
            around=query.around is not None and query.cursor is None,
            after=after,
            before=before,
        )
        return Leaderboard(
            game=game.name,
            period=query.period,
            day=day,
            span=span,
            board=query.board,
            total=window.total,
            rows=window.rows,
            next=write_cursor(board, window.last) if window.last else None,
            previous=write_cursor(board, window.first, forwards=False) if window.first else None,
            mine=window.mine,
            unranked=f"{who.name} is unranked on this board" if who and not window.mine else None,
        )
