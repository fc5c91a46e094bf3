"""The SDK passes on what the server has decided about a person."""

import asyncio

import pytest

from samedeal_client import Refused
from tests.support.sdk_races import give_up_every_deal, organise, send_one_home

pytestmark = pytest.mark.usefixtures("quick_deals")


async def test_a_disqualification_ends_the_races_of_a_seated_player(server):
    olga, ada, bob = [await server.client(name) for name in ("Olga", "Ada", "Bob")]
    made, hers, his = await organise(olga, "rounds", ada, bob)
    await made.start_round()
    races = hers.races()
    race, rivals = await anext(races), await anext(his.races())
    room = hers.room
    await send_one_home(race)

    await made.disqualify("Ada")

    assert await anext(races, None) is None
    assert (hers.view.you.status, race.playing) == ("disqualified", False)
    assert "disqualified" in room.gone
    await rivals.done()
    assert [(row.name, row.disqualified) for row in await rivals.result()] == [
        ("Bob", False),
        ("Ada", True),
    ]


async def test_reinstating_says_what_the_player_does_not_get_back(server):
    olga, ada, bob = [await server.client(name) for name in ("Olga", "Ada", "Bob")]
    made, _, _ = await organise(olga, "rounds", ada, bob)
    await made.disqualify("Ada")
    assert await made.reinstate("Ada") is None
    await made.disqualify("Ada")
    await made.start_round()
    assert "Ada has missed round 1" in await made.reinstate("Ada")


@pytest.mark.parametrize("act", [lambda made: made.disqualify("Ada"), lambda made: made.close()])
async def test_a_wait_for_the_first_round_ends_when_none_can_come(server, act):
    olga, ada = await server.client("Olga"), await server.client("Ada")
    made, hers = await organise(olga, "rounds", ada)
    waiting = asyncio.create_task(give_up_every_deal(hers))
    await ada.ping()
    await ada.ping()
    await act(made)
    assert await waiting == []


async def test_a_spectator_is_removed_by_name_and_let_back_in(server):
    ada, bob = await server.client("Ada"), await server.client("Bob")
    room = await ada.create("german", private=True)
    watched = await bob.watch(room.code)
    assert (room.can("remove"), watched.can("remove"), watched.can("join")) == (True, False, True)

    await room.remove("Bob")
    await bob.until(lambda: watched.gone)
    with pytest.raises(Refused, match="removed you"):
        await bob.watch(room.code)

    await room.remove("Bob", removed=False)
    assert (await bob.join(room.code)).me


async def test_readiness_lapses_with_another_race_and_not_when_it_is_taken_back(server):
    ada = await server.client("Ada")
    room, seen = await ada.create("german"), set()
    stop = ada.on_change(lambda: seen.add(room.lapsed))
    for ready in (True, False, True):
        await room.ready(ready)
        await ada.ping()
    stop()
    assert seen == {False}

    attempt = await ada.daily("german")
    await ada.until(lambda: room.lapsed)
    await attempt.leave()
    await ada.until(lambda: not room.me.elsewhere)
    assert (room.lapsed, room.me.ready) == (True, False)
    await room.ready()
    await ada.until(lambda: not room.lapsed)
