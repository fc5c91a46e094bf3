import asyncio

import pytest

from tests.support.contestants import in_time
from tests.support.lines import CHATEAU_WIN
from tests.support.parties import column, heard, only, open_room, players
from tests.support.wires import begin_race, play

pytestmark = pytest.mark.usefixtures("quick_deals")


async def test_players_hear_how_many_are_watching_but_not_of_each_arrival(still_server):
    ada = await still_server.wire("Ada")
    room = await open_room(ada)
    fans = [await still_server.wire() for _ in range(3)]
    for fan in (*fans, fans[0]):
        await fan.ok("watch", room=room)
    still_server.clock.advance(1)

    assert column(await heard(ada, "audience"), "watching") == [3]
    assert column((await ada.ok("rooms"))["rooms"], "watching") == [3]
    await fans[0].ok("leave", room=room)
    await fans[1].socket.close()
    await in_time(still_server, fans[2], "audience", watching=1)


@pytest.mark.slow
async def test_each_of_a_crowd_gets_every_move_once_and_in_order(still_server):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, game=CHATEAU_WIN.game, seed=CHATEAU_WIN.seed)
    fans = [await still_server.wire(codec=("json", "msgpack")[n % 2]) for n in range(100)]
    moves = CHATEAU_WIN.moves[:30]

    async def race_on(wire):
        for seq, move in enumerate(moves, 1):
            await play(wire, race, [move], seq)

    async def arrive(latecomers):
        for fan in latecomers:
            await fan.ok("watch", room=room)

    await arrive(fans[:70])
    await asyncio.gather(race_on(ada), race_on(bob), arrive(fans[70:]))
    for wire in (ada, bob):
        await wire.ok("done", race=race)
    for fan in fans:
        await fan.event("result")  # It comes unasked, so no round is left waiting.

    order = column(only(fans[0].log, "moved"), "player", "seq")
    assert len(order) == 2 * len(moves)
    for fan in fans:
        await fan.drain()
        seen = only(fan.log, "moved")
        assert column(seen, "player", "seq") == order[len(order) - len(seen) :]
        for wire in (ada, bob):
            start = only(fan.log, "board", player=wire.id)[0]["seq"]
            assert column(only(seen, "moved", player=wire.id), "move") == moves[start:]
        assert len(only(fan.log, "result")) == 1


async def test_a_spectator_who_takes_a_seat_is_no_longer_counted(still_server):
    ada, bob = await players(still_server, 2)
    room = (await ada.ok("create", game="german"))["room"]
    await bob.ok("watch", room=room)
    await in_time(still_server, ada, "audience", watching=1)
    await bob.ok("join", room=room)
    assert (await in_time(still_server, ada, "audience"))["watching"] == 0
