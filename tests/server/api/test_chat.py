import json

import pytest

from tests.support.chat import hears, watcher, words
from tests.support.contestants import in_time, meet, open_daily
from tests.support.parties import (
    GERMAN,
    code_of,
    column,
    only,
    open_room,
    players,
    ready_up,
    restart,
    snapshot,
)
from tests.support.rigs import rows_in
from tests.support.server_command import operate
from tests.support.wires import begin_race

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.across_nodes
async def test_no_text_reaches_a_seat_in_play_on_any_connection_until_it_ends(still_server):
    ada, bob, cy = await players(still_server, 3)
    room, race = await begin_race(ada, bob, cy, **GERMAN)
    eve, tab = await watcher(still_server, "Eve", room), await still_server.wire(token=ada.token)
    await tab.ok("watch", room=room)
    await cy.ok("done", race=race)
    await eve.ok("say", room=room, text="<b>The next card is 8♦…")
    await eve.ok("say", room=room, emote="wow")
    await cy.ok("say", room=room, text="It is")
    await cy.ok("say", room=room, emote="good_luck")
    held = ["<b>The next card is 8♦…", "wow", "It is"]
    assert [await hears(w) for w in (ada, tab, bob)] == [["good_luck"]] * 3
    assert [await hears(w) for w in (cy, eve)] == [[*held, "good_luck"]] * 2

    await bob.ok("done", race=race)
    assert (await hears(bob), await hears(ada), await hears(tab)) == (held, [], [])
    ada, eve = await restart(still_server, ada, eve)
    await ada.ok("watch", room=room)
    assert set(await hears(ada)) == {"good_luck"}
    await ada.ok("done", race=race)
    assert column(only(await ada.drain(), "said"), "number", "name") == [
        (1, "Eve"),
        (2, "Eve"),
        (3, "Cy"),
    ]


@pytest.mark.across_nodes
async def test_a_racer_hears_their_own_lines_and_keeps_the_earlier_ones_on_return(still_server):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, bob, **GERMAN)
    await bob.ok("say", room=room, text="Before")
    race = await ready_up(room, ada, bob)
    await bob.ok("say", room=room, text="Bob's")
    await ada.ok("say", room=room, text="Ada's")
    assert (await hears(ada), await hears(bob)) == (["Ada's"], ["Bob's"])

    again = await still_server.wire(token=ada.token)
    await again.event("said", text="Before")
    await again.event("said", text="Ada's")
    assert await hears(again) == []
    await ada.ok("done", race=race)
    assert await hears(ada) == ["Bob's"]


async def test_a_newcomer_gets_the_last_fifty_lines_and_a_flood_is_refused(still_server):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, seats=3)
    for number in range(210):
        still_server.clock.advance(2)
        await ada.ok("say", room=room, text=str(number))
    await bob.ok("join", room=room)
    eve = await watcher(still_server, None, room)
    assert await hears(bob) == await hears(eve) == [str(number) for number in range(160, 210)]
    assert rows_in(still_server, "room_chat") == 200
    replies = [await bob.ask("say", room=room, emote="thanks") for _ in range(6)]
    assert [reply.get("code") for reply in replies] == [None] * 5 + ["rate_limited"]
    still_server.clock.advance(9)
    assert (await bob.refused("say", room=room, emote="thanks"))["retry_ms"] == 1000
    for wire in (ada, bob):
        await wire.ok("leave", room=room)
    assert rows_in(still_server, "room_chat") == 0


async def test_what_cannot_be_said_is_refused_with_its_cause(still_server):
    ada, bob, cy = await players(still_server, 3)
    room, daily = await open_room(ada), (await open_daily(ada)).room
    quick = (await meet(still_server, bob, cy)).room
    for wire, fields, cause in [
        (ada, {"room": room, "text": "a\nb"}, "U+000A"),
        (ada, {"room": room, "text": "\x1b[2J"}, "U+001B"),
        (ada, {"room": room, "text": "a\u202eb"}, "RIGHT-TO-LEFT OVERRIDE"),
        (ada, {"room": room, "text": " "}, "cannot be empty"),
        (ada, {"room": room, "text": "é" * 201}, "at most 200"),
        (ada, {"room": room, "emote": "boo"}, "try good_luck"),
        (ada, {"room": room}, "either a `text`"),
        (ada, {"text": "Hi"}, "either a `room`"),
        (ada, {"room": daily, "text": "Hi"}, "only emotes"),
        (bob, {"room": quick, "text": "Hi"}, "only emotes"),
        (bob, {"room": room, "text": "Hi"}, "Join or watch"),
    ]:
        assert cause in (await wire.refused("say", **fields))["message"]
    await bob.ok("say", room=quick, emote="good_luck")
    await ada.ok("say", room=room, text="👩‍💻 ½ " + "é" * 194)


async def test_the_operator_can_turn_text_off(new_server):
    async with await new_server(chat_text=False) as server:
        ada = await server.wire("Ada")
        room, info = await open_room(ada), json.loads((await server.get("/api/info"))[2])
        assert await code_of(ada, "say", room=room, text="Hi") == "forbidden"
        await ada.ok("say", room=room, emote=info["emotes"][0])
        assert (info["chat_text"], await hears(ada)) == (False, ["good_luck"])


@pytest.mark.across_nodes
async def test_a_rude_watcher_is_silenced_reported_and_banned(still_server):
    ada, mo = await still_server.wire("Ada"), await still_server.wire("Mo")
    await operate(still_server, "moderator", "Mo")
    room = await open_room(ada)
    eve = await watcher(still_server, "Eve", room)
    await eve.ok("say", room=room, text="Rude")
    await ada.ok("silence", room=room, player="eve")
    assert await code_of(eve, "say", room=room, emote="oops") == "forbidden"
    await ada.ok("report", player="Eve", room=room)
    (case,) = (await mo.ok("moderation"))["cases"]
    assert case["reports"][0]["said"] == ["Rude"]
    await mo.ok("ban", player="Eve")
    await in_time(still_server, eve, "signed_out")
    while words(await snapshot(still_server, room)):
        still_server.clock.advance(1)
    await restart(still_server)
    assert words(await snapshot(still_server, room)) == []
