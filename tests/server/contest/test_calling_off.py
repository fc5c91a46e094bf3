"""A quick match that never began changes no rating, and whoever keeps walking away must wait."""

import pytest

from samedeal_server.scoring.pairing import wait_after_dodging
from tests.support.contestants import beat, board_of, finish, in_time, meet
from tests.support.parties import column, look, players, record_of, restart

pytestmark = pytest.mark.usefixtures("quick_deals")


async def countdown(server, one, other):
    for wire in (one, other):
        await wire.drain()
        await wire.ok("quick", game="chateau")
    room = (await in_time(server, one, "matched"))["room"]
    return await other.event("room", room=room, phase="countdown")


async def standing_of(wire):
    ratings = (await board_of(wire, period="ratings"))["rows"]
    return column(ratings, "name", "points", "played"), (await wire.ok("history"))["races"]


@pytest.mark.parametrize("ending", ["both stop", "time runs out"])
async def test_a_match_in_which_nobody_moves_changes_nothing(still_server, ending):
    ada, bob = await players(still_server, 2)
    await beat(still_server, ada, bob)
    before, match = await standing_of(ada), await meet(still_server, ada, bob)

    if ending == "both stop":
        for wire in (ada, bob):
            await wire.ok("done", race=match.race)
    else:
        still_server.clock.advance(900)

    result = await ada.event("result", race=match.race)
    assert (result["called_off"], "ratings" in result) == (True, False)
    assert "nobody moved" in result["unrated"]
    assert await standing_of(ada) == before


@pytest.mark.across_nodes
async def test_leaving_in_the_countdown_calls_the_match_off(still_server):
    ada, bob, cy = await players(still_server, 3)
    room = (await countdown(still_server, ada, bob))["room"]

    await ada.ok("leave", room=room)

    assert (await ada.event("gone"))["reason"] == "left"
    assert (await bob.event("gone", reason="closed"))["called_off"]
    assert await standing_of(ada) == await standing_of(bob) == ([], [])
    await meet(still_server, bob, cy)


@pytest.mark.across_nodes
@pytest.mark.parametrize("returns", [False, True])
async def test_a_match_counts_only_if_one_who_dropped_out_early_returns(still_server, returns):
    ada, bob = await players(still_server, 2)
    race = (await countdown(still_server, ada, bob))["race"]
    await ada.drain()
    await bob.socket.close()
    while all(column((await ada.event("room"))["players"], "online")):
        pass
    still_server.clock.advance(60)
    board = await ada.event("board", race=race)
    await ada.ok("move", race=race, seq=1, move=board["legal"][0])
    await ada.ok("done", race=race)

    if returns:
        await (await still_server.wire(token=bob.token)).ok("done", race=race)
    else:
        await ada.ok("claim", race=race)

    result = await ada.event("result")
    assert ("ratings" in result, "never came back" in result.get("unrated", "")) == (
        returns,
        not returns,
    )


async def test_walking_away_again_means_a_wait_that_a_restart_does_not_end(still_server):
    ada, bob = await players(still_server, 2)
    for _ in range(2):
        await ada.ok("leave", room=(await countdown(still_server, ada, bob))["room"])
    ada, bob = await restart(still_server, ada, bob, outage_s=10)

    refusal = await ada.refused("quick", game="german")

    assert (refusal["code"], refusal["retry_ms"]) == ("rate_limited", 20_000)
    assert "left several matches" in refusal["message"]
    await bob.ok("quick", game="chateau")
    still_server.clock.advance(20)
    await ada.ok("quick", game="german")


async def test_only_the_first_to_stop_has_walked_away(still_server):
    ada, bob = await players(still_server, 2)
    for _ in range(2):
        match = await meet(still_server, ada, bob)
        for wire in (ada, bob):
            await finish(wire, match, 0)
    assert (await ada.refused("quick", game="german"))["code"] == "rate_limited"
    await bob.ok("quick", game="german")


def test_the_wait_doubles_up_to_a_quarter_of_an_hour_and_old_cases_lapse():
    waits = [wait_after_dodging([0] * count, 0) // 1000 for count in range(9)]
    assert waits == [0, 0, 30, 60, 120, 240, 480, 900, 900]
    assert wait_after_dodging([0, 3_600_000], 3_600_000) == 0


@pytest.mark.slow
async def test_a_fourth_match_and_a_rematch_say_why_they_are_not_rated(still_server):
    ada, bob = await players(still_server, 2)
    results = [await beat(still_server, ada, bob) for _ in range(3)]
    assert not any("unrated" in result for result in results)

    match = await meet(still_server, ada, bob)
    why = (await look(still_server, match.room))["unrated"]
    await finish(ada, match, 1)
    await finish(bob, match, 0)

    assert "three rated matches" in why
    assert (await ada.event("result", race=match.race))["unrated"] == why
    assert (await record_of(still_server, match.race))["unrated"] == why
    await ada.ok("ready", room=match.room)
    assert (await look(still_server, match.room))["unrated"] == "A rematch is not rated"
