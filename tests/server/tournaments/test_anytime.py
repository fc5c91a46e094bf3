import asyncio
import json

import pytest

from tests.support.contestants import DAY_S, finish
from tests.support.parties import code_of, column, players, record_of, restart
from tests.support.tournaments import (
    begin_alone,
    organise,
    play_alone,
    table_of,
    view_in_time,
    view_of,
)

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.across_nodes
async def test_a_friend_plays_days_later_against_a_curve_and_then_both_see_everything(still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "anytime", ada, seats=2, deals=1, private=True)
    published = (await view_of(bob, code))["deals"][0]["commitment"]
    first = await begin_alone(ada, code)
    still_server.clock.advance(20)
    await finish(ada, first, 2)
    assert "seed" not in await ada.event("result")

    ada, bob = await restart(still_server, ada, bob, outage_s=3 * DAY_S)
    await bob.ok("enter", tournament=code)
    assert column((await bob.ok("tournaments"))["tournaments"], "to_play", "rival") == [(1, "Ada")]
    second = await begin_alone(bob, code)
    (ghost,) = (await bob.event("ghosts"))["ghosts"]
    assert (ghost["name"], ghost["curve"]) == ("Ada", [[0, 0], [20_000, 1], [20_000, 2]])
    assert second.cards == first.cards
    assert await code_of(ada, "record", race=first.race) == "forbidden"
    await finish(bob, second, 3)

    assert await table_of(ada, code) == [("Bob", 1, 1), ("Ada", 2, 0)]
    (listed,) = (await ada.ok("tournaments"))["tournaments"]
    assert (listed["phase"], listed["rank"], listed["tied"]) == ("finished", 2, False)
    record = await record_of(still_server, second.race)
    assert (record["commitment"], record["tournament"], record["rated"]) == (published, code, False)
    assert json.loads((await still_server.get("/api/tournaments"))[2]) == {"tournaments": []}
    assert await code_of(bob, "next_deal", tournament=code) == "already_played"


@pytest.mark.across_nodes
async def test_two_devices_that_ask_at_once_get_one_attempt(still_server):
    ada = await still_server.wire("Ada")
    phone = await still_server.wire(token=ada.token)
    code = await organise(ada, "anytime", ada)

    seats = await asyncio.gather(*(w.ok("next_deal", tournament=code) for w in (ada, phone)))
    seats.append(await ada.ok("next_deal", tournament=code))

    assert len(set(column(seats, "room", "race", "deal"))) == 1
    for wire in (ada, phone):
        await wire.event("board", race=seats[0]["race"])
    assert await code_of(ada, "next_deal", tournament=code, deal=2) == "forbidden"
    assert (await view_of(ada, code))["mine"]["playing"] == 1


async def test_the_reply_to_next_deal_comes_before_its_room(still_server):
    ada = await still_server.wire("Ada")
    await begin_alone(ada, await organise(ada, "anytime", ada), deal=3)
    first = next(message for message in ada.log if "room" in message)
    assert (first["type"], first["deal"]) == ("ok", 3)


async def test_an_attempt_that_began_before_the_close_is_played_out_and_counts(still_server):
    ada, bob, cy = await players(still_server, 3)
    code = await organise(ada, "anytime", ada, bob, cy, deals=2, open_s=60)
    early = await play_alone(ada, code, 1)
    await play_alone(ada, code, 1)
    late = await begin_alone(bob, code)
    still_server.clock.advance(61)

    view = await view_of(cy, code)
    assert (view["phase"], column(view["deals"], "sealed")) == ("running", [True, False])
    assert await code_of(cy, "next_deal", tournament=code) == "forbidden"
    assert await code_of(ada, "record", race=early.race) == "forbidden"
    await finish(bob, late, 2)

    assert await table_of(cy, code) == [("Ada", 1, 1), ("Bob", 2, 1), ("Cy", None, 0)]
    assert (await view_of(cy, code))["phase"] == "finished"


async def test_house_bots_play_by_themselves_so_that_one_person_can_try_it(still_server):
    ada = await still_server.wire("Ada")
    code = await organise(ada, "anytime", ada, deals=2, seats=2, bots=["easy"])
    for _ in range(2):
        await play_alone(ada, code, 0)

    view = await view_in_time(still_server, ada, code, 0.25, phase="finished")

    assert column(view["rows"], "name", "bot", "points") == [
        ("House Easy", True, 2),
        ("Ada", False, 0),
    ]
