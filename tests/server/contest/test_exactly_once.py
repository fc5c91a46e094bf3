"""A server that fails as a race closes counts the result once."""

import time

import pytest

from tests.support.clocks import HandClock
from tests.support.contestants import board_of, finish, meet, open_daily
from tests.support.forks import ForkedServer
from tests.support.parties import column, players, restart
from tests.support.rigs import asked_despite_a_failure
from tests.support.servers import LocalServer
from tests.support.wires import play

pytestmark = pytest.mark.usefixtures("quick_deals")


async def at_the_last_move(server, kind):
    """Returns Ada, and the request that wins for her and closes the race."""
    ada, bob = await players(server, 2)
    sitting = await (open_daily(ada) if kind == "daily" else meet(server, ada, bob))
    server.clock.advance(60)
    if kind == "rated":
        await finish(bob, sitting, 0)
    *moves, last = sitting.line()
    await play(ada, sitting.race, moves)
    return ada, {"race": sitting.race, "seq": len(moves) + 1, "move": last}


async def assert_counted_once(ada, kind):
    assert column((await ada.ok("history"))["races"], "kind", "status") == [(kind, "won")]
    page = await board_of(ada, period="all" if kind == "daily" else "ratings")
    assert page["total"] == len(page["rows"]) == (1 if kind == "daily" else 2)
    assert column([page["mine"]], "rank", "played", "wins") == [(1, 1, 1)]
    if kind == "rated":
        assert column(page["rows"], "points") == [1658, 1342]


@pytest.mark.parametrize("kind", ["daily", "rated"])
@pytest.mark.parametrize("stored", [False, True])
async def test_whether_or_not_the_closing_commit_reached_the_disk(still_server, kind, stored):
    ada, last = await at_the_last_move(still_server, kind)
    reply = await asked_despite_a_failure(still_server, ada, "move", stored=stored, **last)
    assert reply["code"] == "unavailable"

    (ada,) = await restart(still_server, ada)
    assert len((await ada.ok("history"))["races"]) == stored
    assert (await ada.ok("move", **last))["status"] == "won"
    (ada,) = await restart(still_server, ada)
    assert (await ada.ok("move", **last))["status"] == "won"

    await assert_counted_once(ada, kind)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["daily", "rated"])
async def test_when_the_process_is_killed_with_the_last_move_in_hand(tmp_path, kind):
    clock = HandClock()
    async with LocalServer(tmp_path / "s.db", clock=clock) as stage:
        # So that a slow start of the process cannot pass for a long outage.
        clock.wall_ms = time.time_ns() // 1_000_000 + 600_000
        ada, last = await at_the_last_move(stage, kind)

    async with ForkedServer(stage.db) as server:
        ada = await server.wire(token=ada.token)
        await ada.send("move", **last)
        await (await ada.socket.ping())  # The server has read the move.
        await server.kill()
        await server.start()
        ada = await server.wire(token=ada.token)

        assert (await ada.ok("move", **last))["status"] == "won"
        await assert_counted_once(ada, kind)
