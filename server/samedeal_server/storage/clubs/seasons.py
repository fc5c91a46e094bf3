"""A club's seasons. Their tables are worked out from the final ranks of its tournaments."""

from samedeal_server.club_rules.season_table import SeasonResults
from samedeal_server.club_rules.seasons import begins_next
from samedeal_server.storage import packing
from samedeal_server.storage.clubs.clubs import as_officer
from samedeal_server.storage.engines.database import Database

_OF_SEASON = "club = ? AND season = ?"


class SeasonStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def read(self, club: str, number: int) -> SeasonResults:
        async with self._db.snapshot() as db:
            sql = "SELECT started_ms, ended_ms, best FROM seasons WHERE club = ? AND number = ?"
            ((started_ms, ended_ms, best),) = await db.read(sql, club, number)
            sql = f"SELECT state FROM tournaments WHERE {_OF_SEASON} ORDER BY finished_ms, code"
            rows = await db.read(sql, club, number)
            ranks = await db.read(
                "SELECT code, player, name, rank, bot = 0 OR bot_since_ms >= finished_ms, "
                "bot = 0 OR bot_since_ms >= ? FROM tournaments "
                "JOIN tournament_players ON tournament = code JOIN players ON id = player "
                f"WHERE {_OF_SEASON} AND rank IS NOT NULL",
                ended_ms,
                club,
                number,
            )
        # They are unpacked as the table is made, which is off the event loop.
        states = (packing.unpack_tournament(packed) for (packed,) in rows)
        return SeasonResults(number, started_ms, ended_ms, best, states, ranks)

    async def begin(self, by: str, club: str, number: int | None, now_ms: int) -> None:
        """Raises Refused. The new season keeps the last one's rule for how many results count."""
        async with as_officer(self._db, by, club) as tx:
            sql = "SELECT number, best FROM seasons WHERE club = ? AND ended_ms IS NULL"
            ((current, best),) = await tx.read(sql, club)
            if not begins_next(current, number):
                return
            sql = "UPDATE seasons SET ended_ms = ? WHERE club = ? AND number = ?"
            await tx.write(sql, now_ms, club, current)
            await tx.insert_many("seasons", [(club, current + 1, now_ms, None, best)])
            await tx.write("UPDATE clubs SET season = ? WHERE code = ?", current + 1, club)

    async def count_best(self, by: str, club: str, best: int | None) -> None:
        async with as_officer(self._db, by, club) as tx:
            sql = "UPDATE seasons SET best = ? WHERE club = ? AND ended_ms IS NULL"
            await tx.write(sql, best, club)
