"""Another program holds a lock on the database."""

import asyncio
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from samedeal_server.storage import store
from samedeal_server.storage.engines import postgres, sqlite
from tests.faults.test_full_disk import until_available
from tests.support.fair_play import sign_in_noted
from tests.support.parties import GERMAN, code_of
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play


def another_program(server):
    return closing(sqlite3.connect(server.db, isolation_level=None, check_same_thread=False))


async def health(server):
    return (await server.get("/healthz"))[0]


async def test_a_lock_that_lasts_is_reported_until_it_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_PATIENCE_S", 0.05)
    async with LocalServer(tmp_path / "db") as server:
        ada = await server.wire("Ada")
        _, race = await begin_race(ada, **GERMAN)
        await sign_in_noted(server, ada)

        with another_program(server) as other:
            await asyncio.to_thread(other.execute, "BEGIN EXCLUSIVE")
            assert await asyncio.gather(*(health(server) for _ in range(5))) == [503] * 5
            assert await code_of(ada, "move", race=race, seq=1, move="draw") == "unavailable"
            assert (await server.get("/api/dailies"))[0] == 200

        assert await health(server) == 200
        assert (await until_available(ada, "move", race=race, seq=1, move="draw"))["seq"] == 1


async def test_a_short_lock_only_delays_a_move(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_PATIENCE_S", 60)
    async with LocalServer(tmp_path / "db") as server:
        ada = await server.wire("Ada")
        _, race = await begin_race(ada, **GERMAN)
        await sign_in_noted(server, ada)

        with another_program(server) as other:
            await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
            moving = asyncio.create_task(play(ada, race, ["draw"]))
            while server.store.db._writer._locked_until < 0:
                await asyncio.sleep(0.001)

        await moving
        assert server.meters.failed_commits == 0


@pytest.mark.slow
async def test_a_locked_table_on_postgresql_is_reported_until_it_is_free(postgresql, monkeypatch):
    monkeypatch.setattr(postgres, "LOCK_PATIENCE_S", 0.05)
    async with LocalServer(await postgresql.new_database()) as server:
        ada = await server.wire("Ada")
        _, race = await begin_race(ada, **GERMAN)

        other = await asyncpg.connect(server.db)
        try:
            await other.execute("BEGIN; LOCK journal IN EXCLUSIVE MODE")
            with monkeypatch.context() as patch:
                patch.setattr(store, "LONGEST_TRIAL_S", 0.05)
                assert await health(server) == 503
            assert await code_of(ada, "move", race=race, seq=1, move="draw") == "unavailable"
        finally:
            await other.close()

        assert (await until_available(ada, "move", race=race, seq=1, move="draw"))["seq"] == 1
        assert await health(server) == 200
