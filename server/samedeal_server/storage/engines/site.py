"""Whether the server is for members only. It is stored, so that a forgotten flag opens nothing."""

from samedeal_server.storage.engines.database import Database, Reader, in_turn

MEMBERS_ONLY = "SELECT 1 FROM site WHERE members_only = 1"


async def is_members_only(db: Reader) -> bool:
    return bool(await db.read(MEMBERS_ONLY))


async def set_members_only(db: Database, members_only: bool) -> None:
    """It writes only a change, so that a server can start on a full disk."""
    async with in_turn(db) as tx:
        if await is_members_only(tx) != members_only:
            await tx.write("DELETE FROM site")
            await tx.write("INSERT INTO site VALUES (?)", int(members_only))
