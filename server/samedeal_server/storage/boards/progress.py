"""How a player has fared against others. With `private`, their private races count too."""

from samedeal_protocol.messages.profiles import RatingPoint, Rival
from samedeal_server.scoring.days import timestamp
from samedeal_server.scoring.ratings import Skill
from samedeal_server.storage.engines.database import Database

_RACES_WITH_RIVALS = 1000
_MEETINGS = 3000  # Where races are big, fewer of them are looked at.
_RIVALS = 20


class ProgressStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def rivals(self, player: str, *, private: bool) -> list[Rival]:
        """Those who were met most often of late. House bots have no results, so are not there."""
        async with self._db.snapshot() as db:
            rows = await db.read(
                "WITH latest AS (SELECT race, rank AS own, ended_ms, entrants FROM results "
                "WHERE player = ? AND private <= ? AND voided = 0 AND entrants > 1 "
                "ORDER BY ended_ms DESC, race DESC LIMIT ?), "
                "mine AS (SELECT race, own, SUM(entrants - 1) "
                "OVER (ORDER BY ended_ms DESC, race DESC) AS meetings FROM latest), "
                "met AS (SELECT player, COUNT(*) FILTER (WHERE own < rank) AS wins, "
                "COUNT(*) FILTER (WHERE own > rank) AS losses, COUNT(*) AS races, "
                "MAX(ended_ms) AS last_ms FROM mine CROSS JOIN results v "
                "WHERE meetings <= ? AND v.race = mine.race AND player != ? AND voided = 0 "
                # In this order, only the accounts of the first few need to be read.
                "GROUP BY player ORDER BY races DESC, last_ms DESC, player) "
                "SELECT id, name, bot, wins, losses, races - wins - losses "
                "FROM met CROSS JOIN players WHERE id = player AND banned = 0 "
                "AND deleted_ms IS NULL ORDER BY races DESC, last_ms DESC, player LIMIT ?",
                player,
                int(private),
                _RACES_WITH_RIVALS,
                _MEETINGS,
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
