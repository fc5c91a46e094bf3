"""News that every running server must hear, whichever process caused it."""

from typing import NamedTuple

from samedeal_server.storage.database import Database, Transaction

_KEPT_MS = 86_400_000


class Notice(NamedTuple):
    id: int
    player: str
    room: str | None  # Where the player was matched. Without it, the account has changed.


class NoticeStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def latest(self) -> int:
        return int((await self._db.read("SELECT COALESCE(MAX(id), 0) FROM notices"))[0][0])

    async def after(self, id: int) -> list[Notice]:
        sql = "SELECT id, player, room FROM notices WHERE id > ? ORDER BY id"
        return [Notice(*row) for row in await self._db.read(sql, id)]

    async def prune(self, now_ms: int) -> None:
        async with self._db.transaction() as tx:
            await tx.write("DELETE FROM notices WHERE at_ms < ?", now_ms - _KEPT_MS)


async def post_notice(tx: Transaction, player: str, now_ms: int, room: str | None = None) -> None:
    """Call `take_turn` first, so that notices are committed in the order of their ids."""
    await tx.write(
        "INSERT INTO notices (at_ms, player, room) VALUES (?, ?, ?)", now_ms, player, room
    )
