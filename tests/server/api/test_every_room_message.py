"""The room's logic is tested without sockets, so this shows that each of its messages gets out."""

from typing import get_args

import pytest

from samedeal_protocol import GAMES, Position, shuffle
from samedeal_protocol.messages.racing import RaceEvent, RaceRequest
from samedeal_protocol.messages.rooms import RoomRequest
from samedeal_server.solvers.players import Planner, play_out
from tests.support.contestants import in_time
from tests.support.parties import column, open_room
from tests.support.wires import begin_race, play

SEED = "end-2"  # The planner below plays this deal into a dead end.


def tags(union):
    return {kind.__struct_config__.tag for kind in get_args(union)}


@pytest.mark.across_nodes
@pytest.mark.usefixtures("quick_deals")
@pytest.mark.slow
async def test_every_room_request_and_event_reaches_a_connection_that_did_not_open_the_room(
    still_server,
):
    # Connections go to the nodes in turn, so on two nodes `ada` and `bob` are away from the room.
    opener = await still_server.wire("Ada")
    ada = await still_server.wire(token=opener.token)
    cy, bob = await still_server.wire("Cy"), await still_server.wire("Bob")
    _, earlier = await begin_race(opener, seed=SEED)
    await opener.ok("done", race=earlier)
    room = await open_room(opener, cy, seats=3, from_race=earlier, deal=None, limit_s=86_400)
    await ada.drain()
    ada.log.clear()
    asked = set()

    async def ask(wire, type, **fields):
        asked.add(type)
        return await wire.ok(type, **fields)

    await ask(ada, "add_bot", room=room, strength="easy")
    await ask(ada, "remove", room=room, player="house-easy")
    await ask(bob, "join", room=room)
    await ask(bob, "ready", room=room)
    await ask(ada, "start", room=room)
    lobby = await bob.event("room", phase="countdown")
    assert column(lobby["players"], "name") == ["Ada", "Cy", "Bob"]

    race = (await ada.event("board"))["race"]
    await ask(ada, "watch", room=room)
    await in_time(still_server, ada, "audience", watching=1)
    game = GAMES["german"]
    planner = Planner(positions=300, space=1.5, variety=0.3, fade=15)
    moves = play_out(planner, Position(game, shuffle(game, SEED)))
    await ask(ada, "move", race=race, seq=1, move=moves[0])
    await play(opener, race, moves[1:], 2)
    await in_time(still_server, ada, "dead_end", race=race)
    assert (await ask(ada, "board", race=race))["seq"] == len(moves)

    for wire in (bob, cy, ada):
        await ask(wire, "done", race=race)
    await ask(ada, "claim", race=race)
    await ask(ada, "leave", room=room)
    await ada.event("gone", room=room)

    assert asked == tags(RoomRequest) | tags(RaceRequest)
    # A `clock` needs some lag, so delivery/test_round_trips.py sends that one.
    assert set(column(ada.log, "type")) == tags(RaceEvent) - {"clock"} | {
        "room",
        "audience",
        "gone",
        "ok",
    }
