"""Tournaments that wait for deals, from a worker that makes one whenever the test lets it."""

import asyncio
from itertools import count

import pytest

from samedeal_protocol.deals import shuffled_deal
from samedeal_server.solvers import GradedDeal
from samedeal_server.workers.worker import Worker
from tests.support.parties import players, restart
from tests.support.tournaments import begin_alone, play_alone, play_round, view_in_time, view_of


@pytest.fixture
def make_deal(monkeypatch):
    finished, seeds = asyncio.Semaphore(0), count()

    async def run(_, __, game, ___, grade):
        await finished.acquire()
        return GradedDeal(shuffled_deal(game, str(next(seeds))), grade)

    monkeypatch.setattr(Worker, "run", run)
    return finished.release


async def undealt(server, wire, format="anytime", **options):
    """A new tournament of three deals, which the wire has entered. None of them is made."""
    options = {"name": "Duel", "game": "chateau", "countdown_s": 0, **options}
    asking = asyncio.create_task(wire.ok("create_tournament", format=format, **options))
    code = (await after_patience(server, asking))["tournament"]
    await wire.ok("enter", tournament=code)
    return code


async def after_patience(server, asking):
    while not asking.done():
        await server.store.pool.depths()
        server.clock.advance(0.1)
    return asking.result()


async def made(wire, *codes):
    views = [await view_of(wire, code) for code in codes]
    return [sum(deal["commitment"] is not None for deal in view["deals"]) for view in views]


async def after_one_more(make_deal, wire, *codes):
    """How many deals each tournament has, once one more has been made."""
    before = await made(wire, *codes)
    make_deal()
    while (after := await made(wire, *codes)) == before:
        pass
    return after


async def test_every_first_deal_is_made_before_any_second(still_server, make_deal):
    ada, bob = await players(still_server, 2)
    first = await undealt(still_server, ada)
    assert await after_one_more(make_deal, ada, first) == [1]
    second = await undealt(still_server, bob)

    assert await after_one_more(make_deal, ada, first, second) == [1, 1]


async def test_play_begins_with_one_deal_whose_commitment_is_published(still_server, make_deal):
    (ada,) = await players(still_server, 1)
    code = await undealt(still_server, ada)
    await after_one_more(make_deal, ada, code)
    first, *later = (await view_of(ada, code))["deals"]

    sitting = await begin_alone(ada, code)

    room = await ada.event("room", room=sitting.room, phase="racing")
    assert room["commitment"] == first["commitment"]
    assert [(deal["commitment"], deal["sealed"]) for deal in later] == [(None, True)] * 2


async def test_a_later_deal_goes_first_once_an_entrant_asks_for_it(still_server, make_deal):
    ada, bob = await players(still_server, 2)
    codes = [await undealt(still_server, wire) for wire in (ada, bob)]
    for _ in codes:
        await after_one_more(make_deal, ada, *codes)
    await play_alone(bob, codes[1], 0)

    asking = asyncio.create_task(bob.refused("next_deal", tournament=codes[1]))
    assert "1 of 3 are ready" in (await after_patience(still_server, asking))["message"]

    assert await after_one_more(make_deal, ada, *codes) == [1, 2]
    await begin_alone(bob, codes[1])


async def test_a_tournament_of_next_week_waits_for_one_that_is_open(still_server, make_deal):
    ada, bob = await players(still_server, 2)
    next_week = await undealt(still_server, ada, starts_at="2026-03-08T12:00:00Z")
    now = await undealt(still_server, bob)

    assert await after_one_more(make_deal, ada, next_week, now) == [0, 1]


async def test_a_race_comes_before_a_tournament_that_asked_first(still_server, make_deal):
    ada, bob = await players(still_server, 2)
    code = await undealt(still_server, ada)
    room = (await bob.ok("create", game="chateau", seats=1, countdown_s=0))["room"]
    await bob.ok("ready", room=room)
    await bob.event("room", room=room, waiting="Waiting for a deal")
    await ada.ok("enter", tournament=code)  # This commit is behind the room's try at the shelf.

    make_deal()

    await bob.event("room", room=room, phase="racing")
    assert await made(ada, code) == [0]


async def test_a_round_needs_only_its_own_deal_and_starts_when_that_comes(still_server, make_deal):
    (ada,) = await players(still_server, 1)
    code = await undealt(still_server, ada, "rounds", break_s=5)
    await after_one_more(make_deal, ada, code)
    await ada.ok("start_round", tournament=code)
    await play_round(still_server, code, 1, {ada: 0})
    await view_in_time(still_server, ada, code, round_in_play=False)
    still_server.clock.advance(60)
    assert (await view_of(ada, code))["round"] == 1

    make_deal()

    await play_round(still_server, code, 2, {ada: 0})


@pytest.mark.parametrize("format", ["anytime", "rounds"])
async def test_a_tournament_that_waits_for_a_deal_does_not_stay_due(
    still_server, make_deal, format
):
    (ada,) = await players(still_server, 1)
    code = await undealt(still_server, ada, format, starts_at="2026-03-01T12:00:00Z")
    clock = still_server.clock

    clock.advance(120)

    async with asyncio.timeout(30):
        while (await still_server.store.tournaments.head(code)).due_ms <= clock.wall_ms:
            clock.advance(0.01)


async def test_the_later_deals_are_made_after_a_restart(still_server, make_deal):
    (ada,) = await players(still_server, 1)
    code = await undealt(still_server, ada)
    await after_one_more(make_deal, ada, code)
    (ada,) = await restart(still_server, ada)

    make_deal()
    make_deal()

    while await made(ada, code) != [3]:
        still_server.clock.advance(1)
