"""Which names are free. No two are the same, and no new one looks like one that is there."""

from hashlib import sha256

from samedeal_protocol.errors import Refused
from samedeal_server.base.look_alikes import look_of
from samedeal_server.base.names import Name
from samedeal_server.storage.engines.database import Database, Transaction, in_turn

NAME_HELD_DAYS = 30

_KEYED_AT_ONCE = 1000


def name_key(name: Name) -> bytes:
    return sha256(name.key.encode()).digest()


def skeleton_key(name: str) -> bytes:
    """It is stored in the column `outline_key`."""
    return sha256(look_of(name).skeleton.encode()).digest()


async def add_skeleton_keys(db: Database) -> None:
    """Give a key to each name that has none. A migration cannot work them out in SQL."""
    while True:
        async with in_turn(db) as tx:
            rows = await tx.read(
                "SELECT id, name FROM players WHERE outline_key IS NULL AND deleted_ms IS NULL "
                f"LIMIT {_KEYED_AT_ONCE}"
            )
            await tx.write_many(
                "UPDATE players SET outline_key = ? WHERE id = ?",
                [(skeleton_key(name), id) for id, name in rows],
            )
        if len(rows) < _KEYED_AT_ONCE:
            return


async def prepare_name(tx: Transaction, name: Name, player: str, now_ms: int) -> Refused | None:
    """Get the name ready for this player to take, or return why not. Call `take_turn` first."""
    keys = name_key(name), skeleton_key(name.shown)
    await tx.write(
        "UPDATE players SET name_key = NULL, outline_key = NULL "
        "WHERE (name_key = ? OR outline_key = ?) AND deleted_ms <= ?",
        *keys,
        now_ms - NAME_HELD_DAYS * 86_400_000,
    )
    others = await tx.read(
        "SELECT name, name_key FROM players WHERE (name_key = ? OR outline_key = ?) AND id != ?",
        *keys,
        player,
    )
    if any(key == keys[0] for _, key in others):
        return Refused("name_taken", f"The name {name.shown} is taken on this server")
    look = look_of(name.shown)
    # Of a deleted name only the skeleton is known, so its plain ASCII neighbours are let through.
    if any(look.resembles(look_of(other)) if other else not look.is_plain for other, _ in others):
        why = f"The name {name.shown} looks too much like one that is taken on this server"
        return Refused("name_taken", why)
    return None
