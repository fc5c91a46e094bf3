"""Nodes of different versions never share a database."""

import asyncio

import asyncpg
import pytest

from samedeal_protocol.errors import SamedealError
from samedeal_server.cluster.lease import Lease
from samedeal_server.storage.engines import postgres_schema, versions
from samedeal_server.storage.engines.database import migrations
from samedeal_server.storage.engines.postgres import Postgres
from samedeal_server.storage.engines.versions import NOW_MS, OtherVersion
from tests.end_to_end.test_server_command import refusal
from tests.support.programs import sql
from tests.support.servers import LocalServer

# How many migrations each release had, and how its nodes took a lease.
RELEASES = {
    "0.1.0": (1, f"INSERT INTO nodes (until_ms, inbox, linked) VALUES ({NOW_MS} + $1, 'old', 0)"),
    "0.2.0": (
        7,
        "INSERT INTO nodes (until_ms, inbox, linked, migrations) "
        f"VALUES ({NOW_MS} + $1, 'old', 0, 7)",
    ),
}


@pytest.fixture(params=RELEASES)
async def released(request, postgresql, monkeypatch):
    """A database as a release left it, its version, and the statement that takes a lease."""
    url, (migrated, take_lease) = await postgresql.new_database(), RELEASES[request.param]
    with monkeypatch.context() as patch:
        patch.setattr(postgres_schema, "migrations", lambda: migrations()[:migrated])
        await (await Postgres.open(url)).close()
    return url, migrated, take_lease


@pytest.fixture
async def current(postgresql):
    url = await postgresql.new_database()
    db = await Postgres.open(url)
    yield url, db
    await db.close()


async def keep_renewing(url):
    while True:
        await sql(url, "UPDATE nodes SET until_ms = until_ms + 1")


async def test_a_live_node_of_a_release_stops_the_start_before_any_migration(released):
    url, migrated, take_lease = released
    await sql(url, take_lease, 3_600_000)
    renewing = asyncio.create_task(keep_renewing(url))
    said = await refusal("--db", url)
    renewing.cancel()
    assert "Stop all nodes, upgrade them, and start them again. Races then resume" in said
    assert await sql(url, "SELECT version FROM samedeal") == [(migrated,)]
    assert await sql(url, "SELECT inbox FROM nodes") == [("old",)]


@pytest.mark.parametrize("left_ms", [-1, 300], ids=["ran-out", "running-out"])
async def test_a_dead_node_does_not_stop_the_upgrade_and_cannot_come_back(released, left_ms):
    url, _, take_lease = released
    await sql(url, take_lease, left_ms)
    async with LocalServer(url) as server:
        await server.wire("Ada")
        assert await sql(url, "SELECT version FROM nodes") == [(versions.VERSION,)]
        with pytest.raises(asyncpg.NotNullViolationError):
            await sql(url, take_lease, 5000)


async def test_two_nodes_can_upgrade_at_once(released):
    url = released[0]
    both = await asyncio.gather(Postgres.open(url), Postgres.open(url))
    for inbox, db in zip("ab", both, strict=True):
        await Lease(db, inbox).take()
        await db.close()
    assert await sql(url, "SELECT migrations FROM nodes") == [(len(migrations()),)] * 2


async def test_of_two_versions_that_start_at_once_the_second_gets_no_lease(current):
    url, db = current
    await Lease(db, "first").take()
    await sql(url, "UPDATE nodes SET version = '0.3.1', until_ms = until_ms + 3600000")
    with pytest.raises(OtherVersion, match=r"samedeal 0\.3\.1 is using"):
        await Lease(db, "second").take()
    assert await sql(url, "SELECT inbox FROM nodes") == [("first",)]


async def test_a_node_gets_no_lease_once_a_newer_release_has_migrated(current):
    url, db = current
    await sql(url, "UPDATE samedeal SET version = version + 1")
    with pytest.raises(SamedealError, match="newer release"):
        await Lease(db, "late").take()
