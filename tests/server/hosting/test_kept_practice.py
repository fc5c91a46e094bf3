"""A half-played practice game is kept for a week, and takes no race's place."""

import pytest

from samedeal_protocol import read_record, verify
from samedeal_server.base.limits import Limits
from tests.support.clocks import HandClock
from tests.support.contestants import DAY_S
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, code_of, look, open_room, restart
from tests.support.wires import play


async def practise(wire):
    room = (await wire.ok("create", practice=True, **GERMAN))["room"]
    return room, (await wire.event("room", room=room, phase="racing"))["race"]


@pytest.mark.parametrize("down", [False, True], ids=["running", "stopped"])
async def test_it_can_be_played_on_after_each_of_several_long_breaks(still_server, down):
    ada = await still_server.wire("Ada")
    _, race = await practise(ada)
    for seq, move in enumerate(GERMAN_WIN.moves[:3], 1):
        await ada.ok("move", race=race, seq=seq, move=move)
        if down:
            (ada,) = await restart(still_server, ada, outage_s=7 * DAY_S - 1)
        else:
            await ada.socket.close()
            still_server.clock.advance(7 * DAY_S - 1)
            ada = await still_server.wire(token=ada.token)
    replies = await play(ada, race, GERMAN_WIN.moves[3:], first_seq=4)
    assert replies[-1]["status"] == "won"
    verify(read_record((await still_server.get(f"/api/races/{race}"))[2]))


async def test_it_is_stopped_a_week_after_its_last_move(still_server):
    ada = await still_server.wire("Ada")
    room, race = await practise(ada)
    await play(ada, race, GERMAN_WIN.moves[:2])
    (ada,) = await restart(still_server, ada, outage_s=3 * DAY_S)
    still_server.clock.advance(4 * DAY_S - 1)
    assert (await look(still_server, room))["phase"] == "racing"
    still_server.clock.advance(1)
    assert (await ada.event("result"))["standings"][0]["status"] == "done"
    verify(read_record((await still_server.get(f"/api/races/{race}"))[2]))


@pytest.mark.parametrize("limit", ["rooms", "rooms_per_player"])
async def test_practice_games_and_races_are_counted_apart(new_server, limit):
    async with await new_server(clock=HandClock(), limits=Limits(**{limit: 2})) as server:
        ada = await server.wire("Ada")
        kept = [(await practise(ada))[0] for _ in range(2)]
        (ada,) = await restart(server, ada)
        assert await code_of(ada, "create", game="german", practice=True) == "rate_limited"
        for _ in range(2):
            await open_room(ada)
        assert await code_of(ada, "create", game="german") == "rate_limited"
        await ada.ok("leave", room=kept[0])
        await practise(ada)
