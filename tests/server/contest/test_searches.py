"""A player has one search for a rival, whichever of their connections and nodes take part."""

import pytest

from tests.support.contestants import finish, in_time, meet, open_daily
from tests.support.parties import column, heard, look, players
from tests.support.wires import begin_race

pytestmark = [pytest.mark.usefixtures("quick_deals"), pytest.mark.across_nodes]


async def rivals_of(server, wire):
    room = (await in_time(server, wire, "matched"))["room"]
    return set(column((await look(server, room))["players"], "name"))


@pytest.mark.parametrize("elsewhere", [False, True], ids=["same-connection", "another"])
@pytest.mark.parametrize("begin", [open_daily, begin_race])
async def test_beginning_another_race_ends_the_search(still_server, begin, elsewhere):
    ada, bob, cy = await players(still_server, 3)
    await ada.ok("quick", game="chateau")

    await begin(await still_server.wire(token=ada.token) if elsewhere else ada)

    for wire in (bob, cy):
        await wire.ok("quick", game="chateau")
    assert await rivals_of(still_server, bob) == {"Bob", "Cy"}
    ended = await in_time(still_server, ada, "search_ended")
    assert (ended["game"], ended["reason"]) == ("chateau", "racing")


async def test_a_program_gets_every_race_that_it_asks_for(still_server):
    one, other, ada, bob = await players(still_server, 4)
    for bot in (one, other):
        await bot.ok("hello", token=bot.token, bot=True)
    await one.ok("quick", game="chateau")
    await open_daily(one)
    await other.ok("quick", game="chateau")
    assert await rivals_of(still_server, one) == {"Ada", "Bob"}

    await open_daily(ada)
    await begin_race(ada)
    await meet(still_server, ada, bob)
    assert len((await ada.hello(token=ada.token))["rooms"]) == 3


@pytest.mark.parametrize("way", ["unqueue", "hang up"])
async def test_a_search_outlasts_a_second_connection_that_joined_it(still_server, way):
    ada = await still_server.wire("Ada")
    tab, bob = await still_server.wire(token=ada.token), await still_server.wire("Bob")
    for wire in (ada, tab):
        await wire.ok("quick", game="chateau")

    await (tab.ok("unqueue") if way == "unqueue" else tab.socket.close())

    await bob.ok("quick", game="chateau")
    assert await rivals_of(still_server, ada) == {"Ada", "Bob"}


@pytest.mark.parametrize(
    ("asked", "reason"),
    [({"type": "quick", "game": "german"}, "replaced"), ({"type": "unqueue"}, "cancelled")],
)
async def test_a_search_that_another_connection_ends_is_told_so(still_server, asked, reason):
    ada = await still_server.wire("Ada")
    tab, bob, cy = [
        await still_server.wire(token=ada.token),
        *[await still_server.wire(n) for n in ("Bob", "Cy")],
    ]
    await ada.ok("quick", game="chateau")

    await tab.ok(**asked)

    assert (await in_time(still_server, ada, "search_ended"))["reason"] == reason
    for wire in (bob, cy):
        await wire.ok("quick", game="chateau")
    assert await rivals_of(still_server, bob) == {"Bob", "Cy"}
    assert await heard(tab, "search_ended") == []


async def test_a_new_search_is_not_ended_by_news_of_the_old_one(still_server):
    ada, bob = await players(still_server, 2)
    await ada.ok("quick", game="chateau")
    await finish(ada, await open_daily(ada), 0)
    await ada.ok("quick", game="chateau")
    await bob.ok("quick", game="chateau")
    assert await rivals_of(still_server, ada) == {"Ada", "Bob"}


async def test_one_who_has_finished_can_search_while_the_rival_plays_on(still_server):
    ada, bob, cy = await players(still_server, 3)
    match = await meet(still_server, ada, bob)
    await finish(ada, match, 1)

    assert (await bob.ok("quick", game="chateau"))["room"] == match.room
    assert (await meet(still_server, ada, cy)).room != match.room
