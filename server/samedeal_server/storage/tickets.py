"""The queue for quick matches. It is stored so that players on different nodes can meet."""

from collections.abc import Sequence

from samedeal_protocol.replies import Player
from samedeal_server.scoring.pairing import Ticket
from samedeal_server.storage.database import Database, Transaction, read_among
from samedeal_server.storage.notices import post_notice


class TicketStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    @property
    def epoch(self) -> int:
        """Tickets belong to this server's epoch, and are deleted when that ends."""
        return self._db.epoch

    async def all(self) -> list[Ticket]:
        rows = await self._db.read(
            "SELECT id, name, bot, game, rating, since_ms FROM tickets JOIN players ON id = player "
            "WHERE banned = 0 AND deleted_ms IS NULL"
        )
        return [Ticket(Player(id, name, bool(bot)), *rest) for id, name, bot, *rest in rows]

    async def add(self, ticket: Ticket) -> None:
        """It replaces the player's earlier ticket."""
        async with self._db.transaction(as_owner=True) as tx:
            await tx.take_turn()
            await tx.write("DELETE FROM tickets WHERE player = ?", ticket.player.id)
            row = (ticket.player.id, *ticket[1:], self._db.epoch)
            await tx.write("INSERT INTO tickets VALUES (?, ?, ?, ?, ?)", *row)

    async def withdraw(self, players: Sequence[str]) -> None:
        """It withdraws only tickets that were taken out on this server."""
        async with self._db.transaction() as tx:
            await tx.take_turn()
            await tx.write_many(
                "DELETE FROM tickets WHERE player = ? AND epoch = ?",
                [(player, self._db.epoch) for player in players],
            )

    async def clear(self) -> None:
        """Delete the tickets that an earlier run of this server left behind."""
        async with self._db.transaction() as tx:
            await tx.write("DELETE FROM tickets WHERE epoch = ?", self._db.epoch)


async def claim_tickets(tx: Transaction, pair: Sequence[Ticket], room: str, now_ms: int) -> bool:
    """False if one of them has been withdrawn or matched in the meantime."""
    players = [ticket.player.id for ticket in pair]
    sql = "SELECT 1 FROM tickets WHERE game = ? AND player IN (...)"
    if len(await read_among(tx, sql, players, pair[0].game)) < len(pair):
        return False
    for player in players:
        await tx.write("DELETE FROM tickets WHERE player = ?", player)
        await post_notice(tx, player, now_ms, room)
    return True
