"""A player's profile and history. Private races show only to the player."""

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import GAMES
from samedeal_protocol.leaderboards import GameProfile, History, Profile
from samedeal_protocol.replies import Player
from samedeal_protocol.requests import GetHistory
from samedeal_server.accounts.lookup import find_account
from samedeal_server.base.clock import Clock
from samedeal_server.contest.cursors import read_cursor, write_cursor
from samedeal_server.scoring.days import day_of, streaks, timestamp
from samedeal_server.storage.players import Account
from samedeal_server.storage.races import Mark, Tally
from samedeal_server.storage.store import Store


class Profiles:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def profile(self, typed: str | None, asker: Player | None) -> Profile:
        account, own = await self._find(typed, asker)
        player, today = account.player, day_of(self._clock.now().wall_ms)
        tallies = await self._store.races.tallies(player.id, private=own)
        skills = await self._store.races.skills(player.id)
        days = await self._store.dailies.days_played(player.id)
        games = []
        for game in (game for game in GAMES if game in tallies or game in skills):
            played, solved, best = tallies.get(game, Tally(0, 0, None))
            skill, rated_races = skills.get(game, (None, 0))
            streak, longest = streaks(days.get(game, []), today)
            games.append(
                GameProfile(
                    game=game,
                    played=played,
                    solved=solved,
                    best=best,
                    rating=skill.rating if skill else None,
                    rated_races=rated_races,
                    streak=streak,
                    longest_streak=longest,
                )
            )
        return Profile(player.id, player.name, player.bot, timestamp(account.created_ms), games)

    async def history(self, query: GetHistory, asker: Player | None) -> History:
        account, own = await self._find(query.player, asker)
        player, limit = account.player, query.limit
        before = None if query.cursor is None else Mark(*read_cursor(player.id, query.cursor)[1:])
        rows = await self._store.races.history(player.id, before, limit + 1, private=own)
        more = write_cursor(player.id, rows[limit - 1][0]) if len(rows) > limit else None
        return History(player.id, player.name, [race for _, race in rows[:limit]], more)

    async def _find(self, typed: str | None, asker: Player | None) -> tuple[Account, bool]:
        if typed is None:
            if asker is None:
                raise Refused("bad_request", "Name a `player`, or say `hello` first")
            typed = asker.id
        account = await find_account(self._store.players, typed)
        return account, asker is not None and asker.id == account.player.id
