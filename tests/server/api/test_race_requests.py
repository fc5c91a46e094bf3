import asyncio

import pytest

from samedeal_server.base.limits import Limits
from tests.support.lines import GERMAN_WIN
from tests.support.parties import (
    CARDS,
    GERMAN,
    STOCK,
    body,
    code_of,
    column,
    heard,
    look,
    open_room,
    players,
    ready_up,
    settle,
)
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play


@pytest.mark.across_nodes
async def test_a_reply_tells_what_a_move_did(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)

    moved, undone, drawn = await play(ada, race, ["4-1", "undo", "draw"])

    assert {"seq": 1, "progress": 8, "status": "playing", "stuck": False}.items() <= moved.items()
    assert (undone["seq"], undone["undone"], undone["returned"]) == (2, "4-1", CARDS[3])
    assert (drawn["seq"], drawn["card"], drawn["can_undo"]) == (3, STOCK[0], False)
    board = await ada.ok("board", race=race)
    assert board["piles"] == [[card] for card in CARDS[:8]]
    assert (board["waste"], board["stock"], board["foundations"]) == ([STOCK[0]], 95, [])
    assert {"draw", "4-1"} <= set(board["legal"])


@pytest.mark.across_nodes
async def test_a_refused_move_changes_nothing_and_uses_no_number(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    await play(ada, race, ["4-1", "draw"])
    before = body(await ada.ok("board", race=race))

    for move in ("", "DRAW", "3 7", "0-1", "4-1\n", "f-1", "1-w", "٣-٧"):
        assert await code_of(ada, "move", race=race, seq=3, move=move) == "bad_request", move
    for move in ("1-1", "4-1", "1-9", "1-f", "redeal", "undo"):
        assert await code_of(ada, "move", race=race, seq=3, move=move) == "illegal_move", move
    for seq in (-1, 0, 1, 4, 10**30):
        assert await code_of(ada, "move", race=race, seq=seq, move="draw") == "out_of_sync", seq

    assert body(await ada.ok("board", race=race)) == before
    assert (await play(ada, race, ["draw"], 3))[0]["card"] == STOCK[1]


@pytest.mark.across_nodes
async def test_somebody_without_a_seat_is_not_playing(still_server):
    ada, bob = await players(still_server, 2)
    _, race = await begin_race(ada)
    assert await code_of(bob, "move", race=race, seq=1, move="draw") == "not_playing"
    assert await code_of(bob, "board", race=race) == "not_playing"
    assert await code_of(bob, "done", race=race) == "not_playing"


async def test_a_game_has_a_bounded_number_of_moves(tmp_path):
    async with LocalServer(tmp_path / "db", limits=Limits(moves_per_game=2)) as server:
        ada = await server.wire("Ada")
        _, race = await begin_race(ada)
        await play(ada, race, ["draw", "draw"])
        assert await code_of(ada, "move", race=race, seq=3, move="draw") == "forbidden"
        assert (await ada.ok("done", race=race))["status"] == "done"


@pytest.mark.across_nodes
async def test_the_real_clock_ends_a_race(server):
    ada = await server.wire("Ada")
    await begin_race(ada, limit_s=1)
    assert column((await ada.event("result"))["standings"], "status") == ["timeout"]


@pytest.mark.across_nodes
async def test_a_host_who_finishes_and_leaves_holds_nothing_up(still_server):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, **GERMAN, limit_s=60)
    await play(ada, race, GERMAN_WIN.moves)

    await ada.ok("leave", room=room)

    await bob.event("room", host=bob.id, phase="racing")
    await begin_race(ada)
    still_server.clock.advance(60)
    rows = (await bob.event("result"))["standings"]
    assert column(rows, "name", "status") == [("Ada", "won"), ("Bob", "timeout")]


@pytest.mark.across_nodes
@pytest.mark.parametrize("after_s", [1, 5], ids=["countdown", "racing"])
async def test_leaving_ends_a_seat_as_done_but_hanging_up_does_not(still_server, after_s):
    ada, bob, cy = await players(still_server, 3)
    room = await open_room(ada, bob, cy, countdown_s=3)
    await ready_up(room, ada, bob, cy)
    still_server.clock.advance(after_s)

    await bob.ok("leave", room=room)
    await cy.socket.close()
    still_server.clock.advance(903)

    rows = (await ada.event("result"))["standings"]
    assert column(rows, "name", "status") == [
        ("Bob", "done"),
        ("Ada", "timeout"),
        ("Cy", "timeout"),
    ]


async def stop(race, *wires):
    for wire in wires:
        await wire.ok("done", race=race)
    await settle(*wires)


@pytest.mark.across_nodes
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


@pytest.mark.across_nodes
async def test_a_move_from_the_last_race_is_refused(still_server):
    ada, bob = await players(still_server, 2)
    room, first = await begin_race(ada, bob)
    await stop(first, ada, bob)
    second = await ready_up(room, ada, bob)

    assert await code_of(ada, "move", race=first, seq=1, move="draw") == "not_playing"
    await ada.ok("done", race=first)
    assert column([await ada.ok("board", race=second)], "seq", "status") == [(0, "playing")]
