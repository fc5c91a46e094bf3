"""News that every running server must hear, whichever process caused it."""

from typing import Literal, NamedTuple

from samedeal_server.storage.engines.database import Database, Reader, Transaction

SearchEnd = Literal["racing", "replaced", "cancelled"]

_KEPT_MS = 86_400_000


class Notice(NamedTuple):
    id: int
    player: str
    # With neither of these, the notice says that the player's account has changed.
    room: str | None  # Where the player was matched.
    search_ended: SearchEnd | None  # Why the player's search ended with no match.


class NoticeStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def latest(self) -> int:
        return await latest_notice(self._db)

    async def after(self, id: int) -> list[Notice]:
        sql = "SELECT id, player, room, search_ended FROM notices WHERE id > ? ORDER BY id"
        return [Notice(*row) for row in await self._db.read(sql, id)]

    async def prune(self, now_ms: int) -> None:
        async with self._db.transaction() as tx:
            await tx.write("DELETE FROM notices WHERE at_ms < ?", now_ms - _KEPT_MS)


async def latest_notice(db: Reader) -> int:
    return int((await db.read("SELECT COALESCE(MAX(id), 0) FROM notices"))[0][0])


async def post_notice(
    tx: Transaction,
    player: str,
    now_ms: int,
    room: str | None = None,
    search_ended: SearchEnd | None = None,
) -> None:
    """Call `take_turn` first, so that notices are committed in the order of their ids."""
    row = (now_ms, player, room, search_ended)
    await tx.insert_many("notices (at_ms, player, room, search_ended)", [row])
    tx.signal("notices")
    if room or search_ended:
        tx.signal("tickets")
    else:
        tx.signal("devices", player)
