"""A player's profile and history. Private races show only to the player."""

from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import GAMES, find_game
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.profiles import (
    DailyScore,
    GameProfile,
    GetHistory,
    History,
    PastRace,
    Profile,
)
from samedeal_protocol.messages.solo import GetSoloRecords, SoloRecords
from samedeal_server.accounts.lookup import find_account
from samedeal_server.base.clock import Clock
from samedeal_server.base.cursors import read_cursor, write_cursor
from samedeal_server.hosting.seals import Seals
from samedeal_server.room.seal import DailySeal
from samedeal_server.scoring.days import day_of, timestamp
from samedeal_server.scoring.points import points_for
from samedeal_server.storage.boards.boards import board_name
from samedeal_server.storage.boards.established import is_established
from samedeal_server.storage.fair_play.signals import flags_of
from samedeal_server.storage.players.players import Account
from samedeal_server.storage.races.races import Mark, Tally
from samedeal_server.storage.store import Store

_RATINGS_CHARTED = 100
_DAILIES_CHARTED = 60


class Profiles:
    def __init__(self, store: Store, seals: Seals, clock: Clock) -> None:
        self._store = store
        self._seals = seals
        self._clock = clock

    async def profile(self, typed: str | None, asker: Player | None) -> Profile:
        account, own = await self._find(typed, asker)
        player, today = account.player, day_of(self._clock.now().wall_ms)
        tallies = await self._store.races.tallies(player.id, private=own, bot=player.bot)
        skills = await self._store.races.skills(player.id)
        streaks = await self._store.streaks.current([player.id], today, today)
        longest = await self._store.streaks.longest(player.id)
        progress = self._store.progress
        games = []
        for game in (game for game in GAMES if game in tallies or game in skills):
            played, solved, wins, losses, ties, best = tallies.get(game, Tally())
            skill, rated_races = skills.get(game, (None, 0))
            rated = (
                await progress.ratings(player.id, game, skill, _RATINGS_CHARTED) if skill else []
            )
            provisional = bool(skill) and not await is_established(self._store.db, player.id, game)
            games.append(
                GameProfile(
                    game=game,
                    played=played,
                    solved=solved,
                    best=best,
                    rating=skill.rating if skill else None,
                    rated_races=rated_races,
                    streak=streaks.get((player.id, game), 0),
                    longest_streak=longest.get(game, 0),
                    wins=wins,
                    losses=losses,
                    ties=ties,
                    ratings=rated,
                    dailies=await self._daily_scores(player.id, game),
                    provisional=provisional,
                )
            )
        since, rivals = timestamp(account.created_ms), await progress.rivals(player.id, private=own)
        return Profile(
            player=player.id,
            name=player.name,
            bot=player.bot,
            since=since,
            games=games,
            rivals=rivals,
            solo=await self._store.solo.all_records(player.id),
        )

    async def solo(self, query: GetSoloRecords, asker: Player | None) -> SoloRecords:
        game, (account, _) = find_game(query.game), await self._find(query.player, asker)
        return await self._store.solo.records(account.player.id, game.name, query.grade)

    async def history(self, query: GetHistory, asker: Player | None) -> History:
        account, own = await self._find(query.player, asker)
        player, limit = account.player, query.limit
        before = None if query.cursor is None else Mark(*read_cursor(player.id, query.cursor)[1:])
        rows = await self._store.races.history(player.id, before, limit + 1, private=own)
        more = write_cursor(player.id, rows[limit - 1][0]) if len(rows) > limit else None
        races = [race for _, race in rows[:limit]]
        dailies = [race for race in races if race.kind == "daily"]
        placed = await self._with_places(dailies, player)
        races = [placed.get(race.race, race) for race in races]
        deals = await self._store.tournaments.deals_of(player.id, [race.race for race in races])
        unsure = {deal.seal for deal in deals.values() if not deal.lifted}
        sealed = {seal for seal in unsure if await self._seals.why_sealed(seal)}
        races = [
            replace(race, tournament=deal.seal.code, sealed=deal.seal in sealed)
            if (deal := deals.get(race.race))
            else race
            for race in races
        ]
        flagged = [race.race for race in races if own and race.flagged and not race.voided]
        flags = await flags_of(self._store.db, player.id, flagged)
        races = [replace(race, flag=flags.get(race.race)) for race in races]
        return History(player.id, player.name, races, more)

    async def _daily_scores(self, player: str, game: str) -> list[DailyScore]:
        rows = await self._store.dailies.scores(player, game, _DAILIES_CHARTED)
        return [DailyScore(day, n, ms, points_for(GAMES[game], n, ms)) for day, n, ms in rows]

    async def _with_places(self, dailies: list[PastRace], player: Player) -> dict[str, PastRace]:
        """An attempt is a race of one, so the place that matters is the one on its day's board."""
        days = await self._store.dailies.days_of(player.id, [race.race for race in dailies])
        boards = {
            race: board_name(race.game, day, "bots" if player.bot or race.flagged else "people")
            for race in dailies
            if (day := days.get(race.race))
        }
        places, placed = await self._store.boards.places([*boards.values()], player.id), {}
        for race, board in boards.items():
            day, (row, total) = days[race.race], places.get(board, (None, None))
            sealed = await self._seals.why_sealed(DailySeal(race.game, day)) is not None
            rank, tied = (row.rank, row.tied) if row else (None, False)
            placed[race.race] = replace(
                race, day=day, sealed=sealed, day_rank=rank, day_total=total, tied=tied
            )
        return placed

    async def _find(self, typed: str | None, asker: Player | None) -> tuple[Account, bool]:
        if typed is None:
            if asker is None:
                raise Refused("bad_request", "Name a `player`, or say `hello` first")
            typed = asker.id
        account = await find_account(self._store.players, typed)
        return account, asker is not None and asker.id == account.player.id
