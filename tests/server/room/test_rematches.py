import asyncio

from tests.support.lines import GERMAN_WIN
from tests.support.parties import (
    GERMAN,
    code_of,
    column,
    heard,
    look,
    moves_to_reach,
    players,
    ready_up,
    restart,
    settle,
)
from tests.support.wires import begin_race, play


async def stop(race, *wires):
    for wire in wires:
        await wire.ok("done", race=race)
    await settle(*wires)


async def outscore(wire, race):
    """Draw until a card fits, and place it."""
    while True:
        board = await wire.ok("board", race=race)
        move = next((move for move in board["legal"] if move.startswith("w-")), "draw")
        await play(wire, race, [move], board["seq"] + 1)
        if move != "draw":
            return


async def test_three_who_ask_at_once_get_one_room_and_one_new_deal(still_server):
    wires = await players(still_server, 3)
    room, first = await begin_race(*wires, **GERMAN)
    commitment = (await look(still_server, room))["commitment"]
    await stop(first, *wires)

    await asyncio.gather(*(wire.ok("ready", room=room) for wire in wires))

    boards = [await wire.event("board", player=wire.id) for wire in wires]
    event = await look(still_server, room)
    assert column(boards, "race") == [event["race"]] * 3
    assert (event["race"] != first, event["commitment"] != commitment) == (True, True)
    assert (len(event["players"]), event["known_deal"]) == (3, False)
    assert await heard(wires[0], "board") == []
    assert (await wires[0].ok("rooms"))["total"] == 1


async def test_a_move_from_the_last_race_is_refused(still_server):
    ada, bob = await players(still_server, 2)
    room, first = await begin_race(ada, bob)
    await stop(first, ada, bob)
    second = await ready_up(room, ada, bob)

    assert await code_of(ada, "move", race=first, seq=1, move="draw") == "not_playing"
    await ada.ok("done", race=first)
    assert column([await ada.ok("board", race=second)], "seq", "status") == [(0, "playing")]


async def test_a_resent_ready_or_start_does_not_ask_for_a_rematch(still_server):
    ada = await still_server.wire("Ada")
    room, race = await begin_race(ada)
    await stop(race, ada)

    await ada.ok("ready", room=room, races=0)
    await ada.ok("start", room=room, races=0)
    assert await ada.drain() == []
    await ada.ok("ready", room=room, races=1)
    await ada.event("room", phase="racing")


async def test_the_tally_counts_unshared_first_places_and_survives_a_restart(still_server):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, **GERMAN)
    await play(ada, race, moves_to_reach(GERMAN_WIN, 9))
    await stop(race, ada, bob)
    for winner in (bob, None, ada):
        race = await ready_up(room, ada, bob)
        if winner:
            await outscore(winner, race)
        await stop(race, ada, bob)

    ada, bob = await restart(still_server, ada, bob)

    event = await ada.event("room")
    assert (event["phase"], event["races"]) == ("finished", 4)
    assert column(event["players"], "wins", "ready") == [(2, False), (1, False)]


async def test_a_rematch_waits_for_as_many_as_raced_unless_the_host_starts(still_server):
    ada, bob, cy = await players(still_server, 3)
    room, race = await begin_race(ada, bob, cy)
    await stop(race, ada, bob, cy)
    await cy.ok("leave", room=room)
    await ada.ok("ready", room=room)
    await bob.ok("ready", room=room)
    assert "1 more player" in (await look(still_server, room))["waiting"]

    await ada.ok("start", room=room)
    await bob.event("board", player=bob.id)
