import asyncio

import pytest

from tests.support.clocks import HandClock
from tests.support.parties import GERMAN, code_of, record_of
from tests.support.rigs import rows_in
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play

DAY_MS = 86_400_000


async def finish_a_race(wire):
    _, race = await begin_race(wire, **GERMAN)
    await play(wire, race, ["draw"])
    await wire.ok("done", race=race)
    return race


async def next_pruning(server):
    """It runs hourly. It has ended when it has set its timer again."""

    async def timer_set():
        while not any(t.due > server.clock.steady_ms + 3_599_000 for t in server.clock.timers):
            await asyncio.sleep(0)

    await timer_set()
    server.clock.advance(3600)
    await timer_set()


@pytest.mark.parametrize(("days", "old_status"), [(30, 404), (None, 200)])
async def test_old_moves_are_pruned_only_if_asked_and_results_stay(tmp_path, days, old_status):
    async with LocalServer(tmp_path / "db", clock=HandClock(), keep_records_days=days) as server:
        await next_pruning(server)
        ada = await server.wire("Ada")
        old = await finish_a_race(ada)
        server.clock.wall_ms += DAY_MS
        recent = await finish_a_race(ada)
        history = (await ada.ok("history")) | {"id": 0}
        await ada.socket.close()
        server.clock.wall_ms += 29 * DAY_MS
        await server.stop()
        await server.start()

        await next_pruning(server)

        status, _, body = await server.get(f"/api/races/{old}")
        assert (status, b"no longer keeps" in body) == (old_status, old_status == 404)
        assert (await record_of(server, recent))["race"] == recent
        ada = await server.wire(token=ada.token)
        assert (await ada.ok("history")) | {"id": 0} == history
        assert rows_in(server, "results") == 2
        if days:
            assert await code_of(ada, "create", game="german", from_race=old) == "not_found"
