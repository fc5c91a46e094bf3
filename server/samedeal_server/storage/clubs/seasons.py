"""A club's seasons. Their tables are worked out from the final ranks of its tournaments."""

from collections.abc import Awaitable, Callable, Mapping

from samedeal_server.club_rules.season_table import SeasonResults
from samedeal_server.club_rules.seasons import begins_next
from samedeal_server.storage.clubs.clubs import as_officer
from samedeal_server.storage.engines.database import Database, read_among
from samedeal_server.storage.tournaments.final_ranks import FinalRanks
from samedeal_server.storage.tournaments.late_news import AMENDMENTS, titled_states_of

_OF_SEASON = "club = ? AND season = ?"
_ReadPeople = Callable[[], Awaitable[Mapping[str, str]]]


class SeasonStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def version(self, club: str, number: int) -> tuple[int | None, ...]:
        """It changes whenever `read` would give something else."""
        (row,) = await self._db.read(
            f"SELECT ended_ms, best, {AMENDMENTS}, held, latest FROM seasons, "
            "(SELECT COUNT(*) AS held, MAX(version) AS latest FROM tournaments "
            f"WHERE {_OF_SEASON}) t WHERE club = ? AND number = ?",
            club,
            number,
            club,
            number,
        )
        return tuple(row)

    async def read(
        self, club: str, number: int, final_ranks: FinalRanks, read_people: _ReadPeople
    ) -> SeasonResults:
        """`read_people` gives names that need not be read again, of players who are not bots."""
        async with self._db.snapshot() as db:
            sql = "SELECT started_ms, ended_ms, best FROM seasons WHERE club = ? AND number = ?"
            ((started_ms, ended_ms, best),) = await db.read(sql, club, number)
            rows = await db.read(
                f"SELECT code, version, state FROM tournaments WHERE {_OF_SEASON} "
                "ORDER BY finished_ms, code",
                club,
                number,
            )
            rankings = await final_ranks.read(db, {row[0]: row[1] for row in rows})
            states = await titled_states_of(db, [packed for _, _, packed in rows])
            players = set[str]().union(*(ranking.players for ranking in rankings.values()))
            people = await read_people()
            sql = "SELECT id, name, bot, bot_since_ms FROM players WHERE id IN (...)"
            accounts = await read_among(db, sql, list(players - people.keys()))
        return SeasonResults(
            number=number,
            started_ms=started_ms,
            ended_ms=ended_ms,
            best=best,
            tournaments=[(state, rankings[state.code]) for state in states],
            names={**people, **{id: name for id, name, _, _ in accounts}},
            bots={id: since_ms or 0 for id, _, bot, since_ms in accounts if bot},
        )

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
