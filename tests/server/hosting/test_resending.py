import pytest

from tests.support.lines import GERMAN_WIN
from tests.support.parties import (
    GERMAN,
    STOCK,
    body,
    code_of,
    column,
    heard,
    players,
    ready_up,
    record_of,
    restart,
    settle,
)
from tests.support.rigs import HeldCommit
from tests.support.wires import begin_race, play

MOVES = ["4-1", "undo", "4-1", "draw", "w-2", "draw"]


async def test_a_draw_whose_reply_was_lost_is_made_once(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    still_server.clock.advance(2)
    with HeldCommit(still_server) as commit:
        await ada.send("move", race=race, seq=1, move="draw")
        await commit.reached()
        await ada.socket.close()
    still_server.clock.advance(5)

    back = await still_server.wire(token=ada.token)
    assert (await play(back, race, ["draw"]))[0]["card"] == STOCK[0]

    assert (await back.ok("board", race=race))["waste"] == [STOCK[0]]
    await back.ok("done", race=race)
    assert (await record_of(still_server, race))["players"][0]["moves"] == [[2000, "draw"]]


@pytest.mark.across_nodes
async def test_a_resend_is_heard_by_nobody_else(still_server):
    ada, spectator = await players(still_server, 2)
    room, race = await begin_race(ada, **GERMAN)
    tab = await still_server.wire(token=ada.token)
    await spectator.ok("watch", room=room)

    await play(ada, race, MOVES)
    await play(ada, race, MOVES)

    for wire in (tab, spectator):
        assert column(await heard(wire, "moved"), "move") == MOVES


@pytest.mark.parametrize("restarted", [False, True], ids=["running", "restarted"])
@pytest.mark.parametrize("stage", ["playing", "seat-ended", "finished", "rematch", "room-closed"])
async def test_a_resent_move_always_gets_its_first_reply(still_server, stage, restarted):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, **GERMAN)
    first = await play(ada, race, MOVES)
    if stage != "playing":
        await ada.ok("done", race=race)
    if stage not in ("playing", "seat-ended"):
        await bob.ok("done", race=race)
    if stage == "rematch":
        await ready_up(room, ada, bob)
    if stage == "room-closed":
        await ada.ok("leave", room=room)
        await bob.ok("leave", room=room)
    board = body(await ada.ok("board", race=race))
    if restarted:
        (ada,) = await restart(still_server, ada)

    again = await play(ada, race, MOVES)

    assert list(map(body, again)) == list(map(body, first))
    other = await code_of(ada, "move", race=race, seq=1, move="draw")
    assert other == ("out_of_sync" if stage == "playing" else "not_playing")
    assert body(await ada.ok("board", race=race)) == board


@pytest.mark.across_nodes
async def test_the_winning_move_can_be_resent_without_a_second_result(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    last = (await play(ada, race, GERMAN_WIN.moves))[-1]
    await settle(ada)

    (again,) = await play(ada, race, GERMAN_WIN.moves[-1:], last["seq"])

    assert (body(again), again["status"]) == (body(last), "won")
    assert await ada.drain() == []
