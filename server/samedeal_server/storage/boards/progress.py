"""How a player has fared against others. With `private`, their private races count too."""

from typing import NamedTuple

from samedeal_protocol.messages.profiles import RatingPoint, Rival
from samedeal_server.scoring.days import timestamp
from samedeal_server.scoring.ratings import Skill
from samedeal_server.storage.engines.database import Database

_RACES_WITH_RIVALS = 1000
_RIVALS = 20
_OTHERS = "FROM results v WHERE v.race = r.race AND v.player != r.player"
_CONTESTED = "FROM results r WHERE player = ? AND private <= ? AND voided = 0 AND entrants > 1"


class Outcomes(NamedTuple):
    wins: int = 0
    losses: int = 0
    ties: int = 0


class ProgressStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def outcomes(self, player: str, *, private: bool) -> dict[str, Outcomes]:
        """By game. A rival whose result is void is ahead of nobody, and is beaten by nobody."""
        struck = f"SELECT COUNT(*) {_OTHERS} AND v.voided = 1"
        async with self._db.snapshot() as db:
            rows = await db.read(
                "SELECT game, COUNT(*) FILTER (WHERE place = 1 AND NOT shared), "
                "COUNT(*) FILTER (WHERE place > 1), COUNT(*) FILTER (WHERE place = 1 AND shared) "
                f"FROM (SELECT game, rank - ({struck} AND v.rank < r.rank) AS place, "
                f"EXISTS (SELECT 1 {_OTHERS} AND v.voided = 0 AND v.rank = r.rank) AS shared "
                f"{_CONTESTED} AND entrants - ({struck}) > 1) races GROUP BY game",
                player,
                int(private),
            )
        return {game: Outcomes(*counts) for game, *counts in rows}

    async def rivals(self, player: str, *, private: bool) -> list[Rival]:
        """Those who were met most often of late. House bots have no results, so are not there."""
        async with self._db.snapshot() as db:
            rows = await db.read(
                "SELECT id, name, bot, COUNT(*) FILTER (WHERE own < rank), "
                "COUNT(*) FILTER (WHERE own > rank), COUNT(*) FILTER (WHERE own = rank) "
                f"FROM (SELECT race, rank AS own {_CONTESTED} ORDER BY ended_ms DESC LIMIT ?) mine "
                "JOIN results v ON v.race = mine.race JOIN players ON id = v.player "
                "WHERE id != ? AND voided = 0 AND banned = 0 AND deleted_ms IS NULL "
                "GROUP BY id, name, bot ORDER BY COUNT(*) DESC, MAX(ended_ms) DESC, id LIMIT ?",
                player,
                int(private),
                _RACES_WITH_RIVALS,
                player,
                _RIVALS,
            )
        return [Rival(id, name, bool(bot), *counts) for id, name, bot, *counts in rows]

    async def ratings(self, player: str, game: str, skill: Skill, count: int) -> list[RatingPoint]:
        """Oldest first. They are worked back from today's skill, so a voided race drops out."""
        async with self._db.snapshot() as db:
            rows = await db.read(
                "SELECT ended_ms, mu_change FROM results WHERE player = ? AND game = ? "
                "AND mu_change IS NOT NULL ORDER BY ended_ms DESC, race DESC LIMIT ?",
                player,
                game,
                count,
            )
        points, mu = [], skill.mu
        for ended_ms, change in rows:
            points.append(RatingPoint(timestamp(ended_ms), Skill(mu).rating))
            mu -= change
        return points[::-1]
