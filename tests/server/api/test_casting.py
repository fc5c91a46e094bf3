from functools import partial

import pytest

from tests.support.chat import watcher
from tests.support.contestants import finish, in_time, meet, open_daily
from tests.support.parties import (
    GERMAN,
    code_of,
    column,
    heard,
    open_room,
    players,
    ready_up,
    restart,
    shown,
)
from tests.support.server_command import operate
from tests.support.tournaments import begin_alone, organise, take_seat, view_of
from tests.support.wires import play

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.across_nodes
async def test_a_host_with_no_seat_casts_live_while_the_public_stays_safe(still_server):
    host, ada, bob = [await still_server.wire(name) for name in ("Host", "Ada", "Bob")]
    room = (await host.ok("create", **GERMAN, sit=False, seats=3, countdown_s=0))["room"]
    assert await code_of(host, "start", room=room) == "forbidden"
    for wire in (ada, bob):
        await wire.ok("join", room=room)
    await host.ok("appoint", room=room, player="host", role="caster")
    assert await code_of(host, "appoint", room=room, player="Ada", role="caster") == "forbidden"
    assert await code_of(host, "join", room=room) == "forbidden"
    eve = await watcher(still_server, "Eve", room)
    await host.ok("start", room=room)
    event = await ada.event("room", phase="racing")
    assert (event["host"], event["casters"]) == (host.id, [{"player": host.id, "name": "Host"}])
    assert await code_of(host, "appoint", room=room, player="Eve", role="caster") == "forbidden"

    await play(ada, event["race"], ["draw"] * 3)
    await play(bob, event["race"], ["draw"])
    assert column(await heard(host, "moved", player=ada.id), "seq") == [1, 2, 3]
    assert (shown(await eve.drain(), ada), shown(await bob.drain(), ada)) == (1, None)
    await host.ok("set_overlay", room=room, show="players", players=[bob.id, ada.id])
    host, eve = await restart(still_server, host, eve)
    for wire, moves in ((host, 3), (eve, 1)):
        await wire.ok("watch", room=room)
        assert (await wire.event("room"))["overlay"]["players"] == [bob.id, ada.id]
        assert shown(await wire.drain(), ada) == moves


async def test_a_host_with_no_seat_keeps_the_room_until_they_go(still_server):
    ada, bob, cy = await players(still_server, 3)
    room = (await ada.ok("create", game="german", sit=False))["room"]
    await bob.ok("join", room=room)
    await bob.ok("leave", room=room)
    still_server.clock.advance(1000)
    await cy.ok("join", room=room)
    await operate(still_server, "rename", "Ada", "Adele")
    await in_time(still_server, cy, "room", host_name="Adele")
    await ada.socket.close()
    assert "host_name" not in await in_time(still_server, cy, "room", host=cy.id)

    other = (await bob.ok("create", game="german", sit=False))["room"]
    await bob.ok("leave", room=other)
    assert await code_of(cy, "join", room=other) == "not_found"


async def test_matches_dailies_and_heats_take_no_caster(still_server):
    ada, bob, _ = await players(still_server, 3)
    code = await organise(ada, "anytime", ada, blind=True)
    rooms = [
        (await each).room
        for each in (meet(still_server, ada, bob), open_daily(ada), begin_alone(ada, code))
    ]
    for room in rooms:
        assert await code_of(ada, "appoint", room=room, player="Cy", role="caster") == "forbidden"
    blind = await organise(ada, "rounds", blind=True)
    assert (
        await code_of(ada, "appoint", tournament=blind, player="Cy", role="caster") == "forbidden"
    )


@pytest.mark.across_nodes
async def test_a_tournaments_caster_sees_sealed_boards_and_can_never_enter(still_server):
    ada, bob, cy = await players(still_server, 3)
    code = await organise(ada, "rounds", ada, deals=1, open_s=600)
    appoint = partial(ada.ask, "appoint", tournament=code)
    assert (await appoint(player="Ada", role="caster"))["code"] == "forbidden"
    await appoint(player="Bob", role="caster")
    await ada.ok("start_round", tournament=code)
    seat = await take_seat(still_server, ada, code, 1)
    assert (await appoint(player="Cy", role="caster"))["code"] == "forbidden"
    for wire in (bob, cy):
        await wire.ok("watch", room=seat.room)
    await bob.ok("set_overlay", tournament=code, show="table")
    await finish(ada, seat, 1)
    assert (shown(await bob.drain(), ada), shown(await cy.drain(), ada)) == (
        len(seat.line(1)),
        None,
    )
    view = await view_of(cy, code)
    assert (column(view["casters"], "name"), view["overlay"]["show"]) == (["Bob"], "table")
    assert (await appoint(player="Bob", role=None))["type"] == "ok"
    assert "never enter" in (await bob.refused("enter", tournament=code))["message"]


async def test_a_caster_who_signs_in_while_watching_catches_up(still_server):
    ada, bob, cy = await players(still_server, 3)
    room = await open_room(ada, bob, **GERMAN)
    await ada.ok("appoint", room=room, player="Cy", role="caster")
    await play(ada, await ready_up(room, ada, bob), ["draw"] * 3)
    desk = await watcher(still_server, None, room)
    assert shown(await desk.drain(), ada) == 0
    await desk.hello(token=cy.token)
    assert shown(await desk.drain(), ada) == 3


async def test_an_official_who_is_removed_loses_the_role(still_server):
    ada, bob, cy = await players(still_server, 3)
    room = await open_room(ada, bob, cy)
    await ada.ok("appoint", room=room, player="Bob", role="official")
    await bob.ok("silence", room=room, player="Cy")
    await ada.ok("remove", room=room, player=bob.id)
    assert await code_of(bob, "remove", room=room, player=cy.id) == "forbidden"


@pytest.mark.parametrize("way", ["withdraw", "disqualify"])
async def test_a_tournaments_overlay_lets_go_of_entrants_who_have_gone(still_server, way):
    ada, bob, cy, dee = await players(still_server, 4)
    code = await organise(dee, "anytime", ada, bob, cy)
    await dee.ok("set_overlay", tournament=code, show="players", players=[ada.id, bob.id])
    for wire, show, left in ((ada, "players", [bob.id]), (bob, "leader", [])):
        if way == "withdraw":
            await wire.ok("withdraw", tournament=code)
        else:
            await dee.ok("disqualify", tournament=code, player=wire.id)
        assert (await view_of(cy, code))["overlay"] == {"show": show, "players": left}


@pytest.mark.across_nodes
async def test_a_preview_sees_the_race_and_is_not_counted_as_a_spectator(still_server):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, bob, **GERMAN, boards="live")
    preview = await still_server.wire()
    await preview.ok("watch", room=room, preview=True)
    await watcher(still_server, None, room)
    assert (await in_time(still_server, ada, "audience"))["watching"] == 1
    await play(ada, await ready_up(room, ada, bob), ["draw"])
    await preview.event("moved", player=ada.id)
    await preview.ok("leave", room=room)
    await preview.ok("watch", room=room, preview=True)
    assert (await preview.event("room", phase="racing"))["watching"] == 1
