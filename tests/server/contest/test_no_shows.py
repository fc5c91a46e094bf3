"""A seat that timed out without a move counts nowhere, unless it lost a rated match."""

import pytest

from tests.support.contestants import DAY_S, board_of, daily_status, meet, open_daily
from tests.support.parties import GERMAN, column, players
from tests.support.wires import begin_race, play

pytestmark = pytest.mark.usefixtures("quick_deals")


async def test_an_attempt_without_a_move_counts_only_if_its_player_stopped_it(still_server):
    ada, bob = await players(still_server, 2)
    await open_daily(ada)
    await bob.ok("done", race=(await open_daily(bob)).race)
    still_server.clock.advance(1800)
    await ada.event("result")

    for period in ("day", "week", "month", "all"):
        assert column((await board_of(ada, period=period))["rows"], "name") == ["Bob"]
    status = await daily_status(ada)
    assert (status["attempt"], status["streak"]) == ("ended", 0)
    still_server.clock.advance(DAY_S)
    assert (await ada.ok("history"))["races"] == (await ada.ok("profile"))["games"] == []


async def test_a_no_show_ties_with_nobody_and_is_no_ghost(still_server):
    ada, bob = await players(still_server, 2)
    _, race = await begin_race(ada, bob, **GERMAN)
    await play(ada, race, ["draw"])
    still_server.clock.advance(900)
    await ada.event("result")

    assert column((await ada.ok("profile"))["games"], "wins", "ties") == [(1, 0)]
    assert (await bob.ok("profile"))["games"] == []
    await begin_race(bob, from_race=race)
    assert column((await bob.event("ghosts"))["ghosts"], "name") == ["Ada"]


@pytest.mark.parametrize("claimed", [False, True])
async def test_not_moving_is_a_rated_loss(still_server, claimed):
    ada, bob = await players(still_server, 2)
    match = await meet(still_server, ada, bob)
    still_server.clock.advance(20)
    await play(ada, match.race, match.line()[:1])
    await ada.ok("done", race=match.race)
    if claimed:
        await ada.drain()
        await bob.socket.close()
        await ada.event("room")
        still_server.clock.advance(30)
        await ada.ok("claim", race=match.race)
    still_server.clock.advance(900)

    changes = {
        c["player"]: c["after"] - c["before"] for c in (await ada.event("result"))["ratings"]
    }
    assert changes[ada.id] > 0 > changes[bob.id]
    profile = await ada.ok("profile", player="Bob")
    assert column(profile["games"], "losses", "best") == [(1, None)]
