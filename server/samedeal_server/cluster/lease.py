"""A node's lease, on the database's time.

A node is a row of `nodes`, and its epoch is that row's key, which is never used again. Each room
names the epoch that owns it. Deleting the row fences the node: its writes fail from then on, and
its rooms are free for the taking. The lease is the node's and not the room's, so renewing it costs
one write however many rooms there are.
"""

import asyncio
from typing import NamedTuple

from samedeal_protocol.errors import SamedealError
from samedeal_server.storage.engines.database import migrations
from samedeal_server.storage.engines.postgres import Postgres
from samedeal_server.storage.engines.postgres_schema import NEWER
from samedeal_server.storage.engines.versions import (
    JOINING,
    LEASE_MS,
    NOW_MS,
    VERSION,
    other_version,
)

_LOOK_AGAIN_S = 0.25
_CLAIMED_AT_ONCE = 100


class NotAlone(SamedealError):
    """Nodes without NATS could not reach each other's rooms."""


class Member(NamedTuple):
    epoch: int
    inbox: str | None
    linked: bool


class Lease:
    def __init__(self, db: Postgres, inbox: str | None) -> None:
        self._db = db
        self._inbox = inbox
        self._run = db.run_for_lease

    async def take(self) -> int:
        """A new epoch. A node that must be alone waits out a dead one, and refuses a live one.

        It checks versions again, because another may have started since the database was opened.
        """
        seen: dict[int, int] = {}
        while True:
            await self._run(f"DELETE FROM nodes WHERE until_ms < {NOW_MS}")
            async with self._db.transaction() as tx:
                await tx.read("SELECT pg_advisory_xact_lock(?)", JOINING)
                others = await tx.read("SELECT epoch, until_ms, inbox FROM nodes")
                rivals = [row for row in others if self._inbox is None or row[2] is None]
                ((migrated,),) = await tx.read("SELECT version FROM samedeal")
                newer = migrated > len(migrations())
                error = SamedealError(NEWER) if newer else await other_version(tx.read)
                if not rivals and not error:
                    ((epoch,),) = await tx.read(
                        "INSERT INTO nodes (until_ms, inbox, linked, migrations, version) "
                        f"VALUES ({NOW_MS} + ?, ?, 0, ?, ?) RETURNING epoch",
                        LEASE_MS,
                        self._inbox,
                        len(migrations()),
                        VERSION,
                    )
                    return int(epoch)
            if error:
                raise error
            if any(seen.setdefault(epoch, until) != until for epoch, until, _ in rivals):
                raise NotAlone("Another samedeal server is using that database: both need --nats")
            await asyncio.sleep(_LOOK_AGAIN_S)

    async def renew(self, epoch: int, *, linked: bool) -> list[Member] | None:
        """Fence the nodes whose leases ran out, and return the others. None if this one's did."""
        sql = f"UPDATE nodes SET until_ms = {NOW_MS} + ?, linked = ? WHERE epoch = ? RETURNING 1"
        if not await self._run(sql, LEASE_MS, int(linked), epoch):
            return None
        # A locked row is a write in hand, and is left for the next time rather than waited for.
        await self._run(
            "DELETE FROM nodes WHERE epoch IN "
            f"(SELECT epoch FROM nodes WHERE until_ms < {NOW_MS} FOR UPDATE SKIP LOCKED)"
        )
        rows = await self._run("SELECT epoch, inbox, linked FROM nodes WHERE epoch != ?", epoch)
        return [Member(other, inbox, bool(flag)) for other, inbox, flag in rows]

    async def give_up(self, epoch: int) -> None:
        await self._run("DELETE FROM nodes WHERE epoch = ?", epoch)

    async def claim_orphans(self) -> list[str]:
        """Take over some rooms that have no owner. Each node takes a few, so that they spread."""
        # Read apart from the update, which would judge a fresh claim by an old list of nodes.
        dead = await self._db.read(
            "SELECT epoch FROM rooms UNION SELECT epoch FROM tickets EXCEPT SELECT epoch FROM nodes"
        )
        if not dead:
            return []
        epochs, mine = [epoch for (epoch,) in dead], self._db.epoch
        async with self._db.transaction(as_owner=True) as tx:
            await tx.take_turn()
            await tx.write("DELETE FROM tickets WHERE epoch = ANY(?)", epochs)
            tx.signal("tickets")
            rows = await tx.read(
                "UPDATE rooms SET epoch = ? WHERE code IN "
                "(SELECT code FROM rooms WHERE epoch = ANY(?) LIMIT ?) RETURNING code",
                mine,
                epochs,
                _CLAIMED_AT_ONCE,
            )
        return [code for (code,) in rows]
