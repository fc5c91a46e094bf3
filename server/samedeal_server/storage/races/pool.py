"""The stock of winnable deals that nobody has seen."""

from collections import Counter
from typing import NamedTuple

from samedeal_protocol.deals import Deal, Grade
from samedeal_server.storage import packing
from samedeal_server.storage.engines.database import Database


class Shelf(NamedTuple):
    game: str
    grade: Grade


class PoolStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def depths(self) -> Counter[Shelf]:
        rows = await self._db.read("SELECT game, grade, COUNT(*) FROM pool GROUP BY game, grade")
        return Counter({Shelf(game, grade): count for game, grade, count in rows})

    async def add(self, game: str, deal: Deal) -> None:
        async with self._db.transaction() as tx:
            sql = "INSERT INTO pool (game, grade, deal) VALUES (?, ?, ?)"
            await tx.write(sql, game, deal.grade, packing.pack(deal))

    async def take(self, shelf: Shelf, leave: int = 0) -> Deal | None:
        """Remove a deal for good, unless that would leave fewer than `leave`."""
        async with self._db.transaction() as tx:
            await tx.take_turn()
            rows = await tx.read(
                "DELETE FROM pool WHERE id = (SELECT id FROM pool WHERE game = ? AND grade = ? "
                "ORDER BY id LIMIT 1 OFFSET ?) RETURNING deal",
                *shelf,
                leave,
            )
        return packing.unpack_deal(rows[0][0]) if rows else None
