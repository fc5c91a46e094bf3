import asyncio

from prometheus_client.parser import text_string_to_metric_families

from samedeal_server.app.metrics import Metrics
from samedeal_server.storage.races.pool import Shelf
from tests.support.clocks import HandClock
from tests.support.parties import GERMAN, players
from tests.support.rigs import asked_despite_a_failure
from tests.support.server_command import fails
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play

LAG = "loop_lag_seconds_count"


async def scrape(port):
    exporter = LocalServer(None)
    exporter.port = port
    families = text_string_to_metric_families((await exporter.get("/metrics"))[2].decode())
    return {
        " ".join([sample.name.removeprefix("samedeal_"), *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


async def test_metrics_follow_what_happens_and_stay_off_the_public_port(tmp_path):
    metrics = Metrics()
    async with (
        LocalServer(tmp_path / "s.db", clock=HandClock(), meters=metrics.meters) as still_server,
        metrics.publish(still_server.parts, "127.0.0.1", 0) as port,
    ):
        ada, bob, cy = await players(still_server, 3)
        _, race = await begin_race(ada, bob, **GERMAN)
        await play(ada, race, ["draw"] * 3)
        await play(ada, race, ["draw"])  # A resend is not a move.
        fields = {"race": race, "seq": 1, "move": "draw"}
        await asked_despite_a_failure(still_server, bob, "move", stored=False, **fields)
        await cy.socket.send("x" * 10_000)
        await cy.socket.wait_closed()
        still_server.parts.pool.depths[Shelf("german", "easy")] = 5

        while (found := await scrape(port))["connections"] > 2 or not found[LAG]:
            await asyncio.sleep(0.05)
        assert (await still_server.get("/metrics"))[0] == 404

    expected = {"connections": 2, "rooms": 1, "moves_total": 3, "failed_commits_total": 1}
    expected |= {"evictions_total oversize": 1, "evictions_total flood": 0}
    expected |= {"pool_depth german easy": 5, "pool_depth chateau hard": 0}
    assert {name: found[name] for name in expected} == expected
    assert found["commit_seconds_count"] > 0


async def test_a_metrics_port_in_use_is_named(still_server):
    taken = str(still_server.port)
    assert f"Port {taken} is in use" in await fails("run", "--port", "0", "--metrics-port", taken)
