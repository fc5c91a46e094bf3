"""The queue for quick matches. It is stored so that players on different nodes can meet."""

from collections.abc import Sequence

from samedeal_protocol.messages.base import Player
from samedeal_server.scoring.pairing import DODGES_COUNT_FOR_MS, Ticket
from samedeal_server.storage.engines.database import Database, Transaction, read_among
from samedeal_server.storage.notices import SearchEnd, latest_notice, post_notice

# SQLite keeps the order of a CROSS JOIN. Left to itself, it would go through every player.
_OF_GOOD_ACCOUNTS = (
    "FROM tickets CROSS JOIN players WHERE id = player AND banned = 0 AND deleted_ms IS NULL"
)


class TicketStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def all(self) -> list[Ticket]:
        return await self._read("")

    async def first(self, count: int) -> list[Ticket]:
        """People before bots, and then those who have waited longest."""
        return await self._read(f"ORDER BY bot, since_ms LIMIT {count}")

    async def _read(self, order: str) -> list[Ticket]:
        rows = await self._db.read(
            f"SELECT id, name, bot, game, rating, since_ms {_OF_GOOD_ACCOUNTS} {order}"
        )
        return [Ticket(Player(id, name, bool(bot)), *rest) for id, name, bot, *rest in rows]

    async def add(self, ticket: Ticket) -> tuple[Ticket, int]:
        """Returns the ticket as stored, and the id of the last notice that came before it.

        It takes over the place in the queue of the player's ticket for the same game. A search for
        another game ends.
        """
        player = ticket.player.id
        async with self._db.transaction(as_owner=True) as tx:
            await tx.take_turn()
            sql = "DELETE FROM tickets WHERE player = ? RETURNING game, since_ms"
            for game, since_ms in await tx.read(sql, player):
                if game == ticket.game:
                    ticket = ticket._replace(since_ms=since_ms)
                else:
                    await post_notice(tx, player, ticket.since_ms, search_ended="replaced")
            await tx.insert_many("tickets", [(player, *ticket[1:], self._db.epoch)])
            tx.signal("tickets")
            return ticket, await latest_notice(tx)

    async def restore(self, ticket: Ticket, after_notice: int) -> None:
        """Put back a ticket that has gone, unless a notice since then says that its search is over.

        A ticket goes with the node that stored it, though the player may be waiting on another.
        """
        player = ticket.player.id
        async with self._db.transaction(as_owner=True) as tx:
            await tx.take_turn()
            if not await tx.read(
                "SELECT 1 FROM notices WHERE id > ? AND player = ? "
                "AND (room IS NOT NULL OR search_ended IS NOT NULL)",
                after_notice,
                player,
            ):
                sql = "INSERT INTO tickets VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
                await tx.write(sql, player, *ticket[1:], self._db.epoch)
                tx.signal("tickets")

    async def cancel(self, player: str, now_ms: int) -> None:
        """End the player's search on every node."""
        async with self._db.transaction() as tx:
            await end_searches(tx, [player], "cancelled", now_ms)

    async def dodges(self, player: str) -> list[int]:
        """The wall times at which the player lately walked away from a match."""
        rows = await self._db.read("SELECT at_ms FROM dodges WHERE player = ?", player)
        return [at_ms for (at_ms,) in rows]

    async def withdraw(self, players: Sequence[str]) -> None:
        """It withdraws only tickets that were taken out on this server."""
        async with self._db.transaction() as tx:
            await tx.take_turn()
            await tx.write_many(
                "DELETE FROM tickets WHERE player = ? AND epoch = ?",
                [(player, self._db.epoch) for player in players],
            )
            tx.signal("tickets")

    async def clear(self) -> None:
        """Delete the tickets that an earlier run of this server left behind."""
        async with self._db.transaction() as tx:
            await tx.write("DELETE FROM tickets WHERE epoch = ?", self._db.epoch)


async def end_searches(
    tx: Transaction, players: Sequence[str], why: SearchEnd, now_ms: int
) -> None:
    # Most who begin a race are not searching, and then this need not wait for its turn.
    if await read_among(tx, "SELECT 1 FROM tickets WHERE player IN (...)", players):
        await tx.take_turn()
        sql = "DELETE FROM tickets WHERE player IN (...) RETURNING player"
        for (player,) in await read_among(tx, sql, players):
            await post_notice(tx, player, now_ms, search_ended=why)


async def add_dodge(tx: Transaction, player: str, now_ms: int) -> None:
    await tx.write(
        "DELETE FROM dodges WHERE player = ? AND at_ms < ?", player, now_ms - DODGES_COUNT_FOR_MS
    )
    await tx.insert_many("dodges", [(player, now_ms)])


async def claim_tickets(tx: Transaction, pair: Sequence[Ticket], room: str, now_ms: int) -> bool:
    """False if a ticket has been withdrawn or matched, or its account changed, in the meantime."""
    players = [ticket.player.id for ticket in pair]
    sql = f"SELECT id, name, bot {_OF_GOOD_ACCOUNTS} AND game = ? AND player IN (...)"
    rows = await read_among(tx, sql, players, pair[0].game)
    if {Player(id, name, bool(bot)) for id, name, bot in rows} != {each.player for each in pair}:
        return False
    for player in players:
        await tx.write("DELETE FROM tickets WHERE player = ?", player)
        await post_notice(tx, player, now_ms, room)
    return True
