"""Only the epoch that owns a room can write to it."""

import asyncio

import pytest

from samedeal_server.cluster.lease import Lease
from samedeal_server.room.journal import Append
from samedeal_server.storage.engines.database import BadWrite, StoreError
from samedeal_server.storage.engines.postgres import Postgres
from samedeal_server.storage.store import Store
from tests.server.storage.test_store import ADA, dealt, room
from tests.support.programs import sql


@pytest.fixture
async def nodes(postgresql):
    """The URL, and two stores with their leases. The first owns a room."""
    url, made = await postgresql.new_database(), []
    for inbox in ("one", "two"):
        db = await Postgres.open(url)
        lease = Lease(db, inbox)
        db.write_as(await lease.take())
        made.append((Store(db), lease))
    await made[0][0].commit([room("ROOM", "r")])
    yield url, *made
    for store, _ in made:
        await store.db.close()


async def take_over(url, old, heir):
    await sql(url, "UPDATE nodes SET until_ms = 0 WHERE epoch = $1", old.db.epoch)
    await heir[1].renew(heir[0].db.epoch, linked=True)
    return await heir[1].claim_orphans()


async def test_a_room_is_not_taken_from_a_node_whose_lease_holds(nodes):
    _, _, (store, lease) = nodes
    await lease.renew(store.db.epoch, linked=True)
    assert await lease.claim_orphans() == []
    with pytest.raises(BadWrite):
        await store.commit([room("ROOM")])


@pytest.mark.parametrize(
    "write", [Append.of("r", 0, dealt("r", ADA)), room("NEW")], ids=["move", "room"]
)
async def test_a_node_that_was_taken_over_writes_nothing(nodes, write):
    url, (old, lease), heir = nodes
    doubts = []
    old.db.write_as(old.db.epoch, on_doubt=lambda: doubts.append(True))

    assert await take_over(url, old, heir) == ["ROOM"]

    with pytest.raises(StoreError, match="no longer owns"):
        await old.commit([write])
    assert doubts == [True]
    assert await lease.renew(old.db.epoch, linked=True) is None
    assert await sql(url, "SELECT race FROM journal UNION SELECT code FROM rooms") == [("ROOM",)]


async def test_a_node_that_stalls_in_a_transaction_delays_its_takeover_only_briefly(nodes):
    url, (old, _), heir = nodes

    async def stall():
        async with old.db.transaction(as_owner=True) as tx:
            await tx.write("INSERT INTO journal VALUES ('r', 0, '')")
            assert await take_over(url, old, heir) == []
            while not await take_over(url, old, heir):
                await asyncio.sleep(0.1)

    with pytest.raises(StoreError):
        await stall()
    assert await sql(url, "SELECT * FROM journal") == []
