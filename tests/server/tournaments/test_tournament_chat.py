import pytest

from tests.support.chat import hears
from tests.support.contestants import in_time
from tests.support.parties import code_of, players, restart
from tests.support.tournaments import organise, play_alone, play_round, take_seat

pytestmark = pytest.mark.usefixtures("quick_deals")


async def heard_by_now(server, code, speaker, *wires):
    """What each has been sent, once a later emote of a rival of theirs has reached them all."""
    server.clock.advance(2)
    await speaker.ok("say", tournament=code, emote="thanks")
    for wire in wires:
        await in_time(server, wire, "said", 0.5, emote="thanks")
    return [await hears(wire) for wire in wires]


@pytest.mark.across_nodes
async def test_text_is_held_from_a_seat_in_a_round_until_it_ends(still_server):
    ada, bob, cy = await players(still_server, 3)
    code = await organise(ada, "rounds", ada, bob, cy, deals=1)
    eve, tab = await still_server.wire("Eve"), await still_server.wire(token=bob.token)
    assert await code_of(eve, "say", tournament=code, text="Hi") == "forbidden"
    for wire in (eve, tab):
        await wire.ok("follow", tournament=code)
    await ada.ok("start_round", tournament=code)
    seat = await take_seat(still_server, ada, code, 1)
    await ada.ok("done", race=seat.race)
    await ada.ok("say", tournament=code, text="Move the 5")
    await eve.ok("say", tournament=code, emote="wow")
    held = ["Move the 5", "wow"]
    assert await heard_by_now(still_server, code, ada, ada, eve, bob, tab) == [held, held, [], []]
    await bob.ok("say", tournament=code, text="My own")
    await in_time(still_server, tab, "said", 0.5, text="My own")

    await bob.ok("done", race=seat.race)
    for wire in (bob, tab):
        await in_time(still_server, wire, "said", 0.5, text="Move the 5", name="Ada")
    assert "Move the 5" not in await hears(cy)
    await ada.ok("silence", tournament=code, player="Bob")
    for place in ({"tournament": code}, {"room": seat.room}):
        assert await code_of(bob, "say", **place, emote="oops") == "forbidden"


@pytest.mark.across_nodes
async def test_text_is_held_from_whoever_can_still_play_what_its_writer_has_seen(still_server):
    ada, bob, cy = await players(still_server, 3)
    code = await organise(ada, "anytime", ada, bob, deals=2)
    await ada.ok("say", tournament=code, text="Before")
    sitting = await play_alone(ada, code, 1)
    assert "only emotes" in (await ada.refused("say", room=sitting.room, text="5♦"))["message"]
    await ada.ok("say", tournament=code, text="After")

    ada, bob, cy = await restart(still_server, ada, bob, cy)
    stranger = await still_server.wire()
    for wire in (ada, bob, cy, stranger):
        await wire.ok("follow", tournament=code)
    heard = await heard_by_now(still_server, code, ada, ada, bob, cy, stranger)
    assert list(map(set, heard)) == [{"Before", "After"}, *[{"Before"}] * 3]
    await play_alone(bob, code, 1)
    await in_time(still_server, bob, "said", 0.5, text="After")
    assert await heard_by_now(still_server, code, ada, cy) == [[]]
    await ada.ok("close_tournament", tournament=code)
    await in_time(still_server, stranger, "said", 0.5, text="After")


@pytest.mark.across_nodes
async def test_a_rounds_room_has_no_text_once_the_next_round_has_started(still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds", ada, bob, deals=2)
    await ada.ok("start_round", tournament=code)
    first = await play_round(still_server, code, 1, {ada: 1, bob: 0})
    await ada.ok("say", room=first.room, text="Well done")
    await take_seat(still_server, ada, code, 2)
    while "no_text" not in await ada.event("room", room=first.room):
        pass
    assert await code_of(ada, "say", room=first.room, text="Next is 7C") == "forbidden"
