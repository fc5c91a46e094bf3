import asyncio
import sqlite3
from contextlib import closing

import pytest

from samedeal_server.workers.pool import Pool
from tests.support.parties import players, record_of, restart
from tests.support.tournaments import (
    organise,
    play_round,
    table_of,
    take_seat,
    view_in_time,
    view_of,
)
from tests.support.wires import play

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.across_nodes
async def test_it_goes_on_by_itself_after_a_stop_in_a_round_and_in_a_break(still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds", ada, bob, deals=2, limit_s=60)
    await ada.ok("start_round", tournament=code)
    seat = await take_seat(still_server, ada, code, 1)
    await play(ada, seat.race, seat.line(2))

    ada, bob = await restart(still_server, ada, bob, outage_s=600)
    assert (await ada.event("room", room=seat.room))["time_left_ms"] > 55_000
    await ada.ok("done", race=seat.race)
    await play_round(still_server, code, 1, {bob: 1})
    ada, bob = await restart(still_server, ada, bob, outage_s=600)
    await play_round(still_server, code, 2, {ada: 2, bob: 1})

    assert await table_of(ada, code) == [("Ada", 1, 2), ("Bob", 2, 0)]
    assert len((await ada.ok("history"))["races"]) == 2


async def test_a_race_that_closed_just_before_a_crash_counts_once(still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds", ada, bob, deals=2, break_s=0)
    await ada.ok("start_round", tournament=code)
    await play_round(still_server, code, 1, {ada: 2, bob: 1})
    await still_server.stop()
    assert stored(still_server, "SELECT due_ms FROM tournaments") == [(0,)], "it was acted on"

    await still_server.start()
    ada, bob = await restart(still_server, ada, bob)
    await play_round(still_server, code, 2, {ada: 1, bob: 1})

    assert await table_of(ada, code) == [("Ada", 1, 1.5), ("Bob", 2, 0.5)]
    assert stored(still_server, "SELECT COUNT(*) FROM races") == [(2,)]


async def test_a_start_that_fell_in_an_outage_waits_for_players_to_reconnect(still_server):
    ada, bob, cy = await players(still_server, 3)
    options = {"open_s": 60, "starts_at": "2026-03-01T12:05:00Z"}
    code = await organise(ada, "rounds", ada, bob, cy, **options)

    (ada,) = await restart(still_server, ada, outage_s=3600)
    for _ in range(10):
        still_server.clock.advance(1)
        assert (await view_of(ada, code))["round"] == 0
    bob = await still_server.wire(token=bob.token)

    seats = [await take_seat(still_server, wire, code, 1) for wire in (ada, bob)]
    assert seats[0] == seats[1]


async def as_time_passes(server, asking):
    answer = asyncio.ensure_future(asking)
    while not (await asyncio.wait([answer], timeout=0.01))[0]:
        server.clock.advance(1)
    return answer.result()


async def test_dealing_goes_on_after_a_restart(still_server, monkeypatch):
    ada = await still_server.wire("Ada")
    with monkeypatch.context() as patch:
        patch.setattr(Pool, "take", lambda *_, **__: asyncio.Future())
        code = await as_time_passes(still_server, organise(ada, "anytime", ada))
        refusal = await as_time_passes(still_server, ada.refused("next_deal", tournament=code))
        assert (refusal["code"], "0 of 3" in refusal["message"]) == ("unavailable", True)
        await still_server.stop()
    await still_server.start()

    fan = await still_server.wire()
    view = await view_in_time(still_server, fan, code, phase="running")

    while None in (commitments := [deal["commitment"] for deal in view["deals"]]):
        view = await view_of(fan, code)
    assert len(set(commitments)) == 3


async def test_a_room_that_does_not_replay_holds_nobody_up(still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds", ada, bob, deals=2)
    await ada.ok("start_round", tournament=code)
    await take_seat(still_server, ada, code, 1)
    await still_server.stop()
    stored(still_server, "UPDATE journal SET entry = x'00'")
    await still_server.start()

    ada, bob = await restart(still_server, ada, bob)
    await play_round(still_server, code, 2, {ada: 0, bob: 1})

    assert await table_of(ada, code) == [("Bob", 1, 1), ("Ada", 2, 0)]


def stored(server, sql):
    with closing(sqlite3.connect(server.db)) as db, db:
        return db.execute(sql).fetchall()


async def test_an_outage_in_a_countdown_puts_no_move_before_the_start(still_server):
    ada = await still_server.wire("Ada")
    code = await organise(ada, "anytime", ada, deals=1, countdown_s=3)
    race = (await ada.ok("next_deal", tournament=code))["race"]
    (ada,) = await restart(still_server, ada, outage_s=600)
    await play(ada, race, (await ada.event("board"))["legal"][:1])
    await ada.ok("done", race=race)
    await ada.ok("close_tournament", tournament=code)
    assert (await record_of(still_server, race))["players"][0]["moves"][0][0] == 0
