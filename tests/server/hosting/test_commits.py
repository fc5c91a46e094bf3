import asyncio

import pytest

from tests.support.parties import (
    GERMAN,
    STOCK,
    body,
    code_of,
    column,
    heard,
    look,
    open_room,
    players,
    record_of,
    settle,
)
from tests.support.rigs import HeldCommit, asked_despite_a_failure, has_heard_nothing, rows_in
from tests.support.wires import begin_race, play

either_way = pytest.mark.parametrize("stored", [False, True], ids=["lost", "went-through"])


async def retried(wire, type, **fields):
    """Ask for as long as the answer is `unavailable`. A reload does not run on the hand clock."""
    for _ in range(300):
        reply = await wire.ask(type, **fields)
        if reply.get("code") != "unavailable":
            return reply
        await asyncio.sleep(reply["retry_ms"] / 5000)
    raise AssertionError(f"`{type}` stayed unavailable")


async def recovered(server, room):
    await retried(await server.wire(), "watch", room=room)


async def test_nothing_about_a_move_leaves_before_its_commit(still_server):
    ada, bob, spectator = await players(still_server, 3)
    room, race = await begin_race(ada, bob, **GERMAN, boards="live")
    await play(ada, race, ["4-1", "draw"])
    tab, late = await still_server.wire(token=ada.token), await still_server.wire()
    resender, returner = await still_server.wire(token=ada.token), await still_server.wire()
    await spectator.ok("watch", room=room)
    everybody = (ada, bob, spectator, tab, late, resender, returner)
    await settle(*everybody)

    with HeldCommit(still_server) as commit:
        move = await ada.send("move", race=race, seq=3, move="w-2")
        await commit.reached()
        await returner.send("hello", token=ada.token)
        board = await tab.send("board", race=race)
        await resender.send("move", race=race, seq=3, move="w-2")
        await resender.send("move", race=race, seq=9, move="draw")
        await late.send("watch", room=room)
        still_server.clock.advance(1)
        assert (await still_server.get("/healthz"))[0] == 200
        for wire in everybody:
            assert await has_heard_nothing(wire)

    assert (await ada.reply(move))["progress"] == (await tab.reply(board))["progress"] == 9
    await spectator.event("moved", seq=3)
    await bob.event("progress")
    for wire in (late, returner):
        await wire.event("board", player=ada.id, seq=3)


async def test_a_result_and_its_record_wait_for_their_commit(still_server):
    ada, reader = await players(still_server, 2)
    _, race = await begin_race(ada)
    await ada.drain()

    with HeldCommit(still_server) as commit:
        still_server.clock.advance(900)
        await commit.reached()
        record = await reader.send("record", race=race)
        assert await has_heard_nothing(ada)
        assert await has_heard_nothing(reader)
        assert rows_in(still_server, "races") == 0

    await ada.event("result")
    assert (await reader.reply(record))["record"]["race"] == race


@either_way
async def test_a_failed_commit_acknowledges_nothing_and_the_race_recovers(still_server, stored):
    ada, spectator = await players(still_server, 2)
    room, race = await begin_race(ada, **GERMAN)
    await spectator.ok("watch", room=room)
    await settle(ada, spectator)

    with HeldCommit(still_server) as commit:
        ids = [await ada.send("move", race=race, seq=1, move="draw")]
        await commit.reached()
        ids.append(await ada.send("move", race=race, seq=2, move="draw"))
        assert await has_heard_nothing(ada)
        commit.fail(stored=stored)

    for id in ids:
        error = await ada.reply(id)
        assert (error["code"], error["retry_ms"] > 0) == ("unavailable", True)
    for wire in (ada, spectator):
        assert (await wire.event("board"))["waste"] == list(STOCK[:stored])
    assert await heard(spectator, "moved") == []
    assert column(await play(ada, race, ["draw", "draw"]), "card") == list(STOCK[:2])
    await ada.ok("done", race=race)
    assert len((await record_of(still_server, race))["players"][0]["moves"]) == 2


@either_way
async def test_a_result_whose_commit_failed_is_stored_once(still_server, stored):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob)
    await bob.ok("done", race=race)

    error = await asked_despite_a_failure(still_server, ada, "done", race=race, stored=stored)
    await recovered(still_server, room)
    await ada.ok("done", race=race)

    assert error["code"] == "unavailable"
    assert len(await heard(bob, "result")) == 1
    assert (rows_in(still_server, "races"), rows_in(still_server, "results")) == (1, 2)
    assert (await look(still_server, room))["races"] == 1


@either_way
async def test_a_race_still_ends_if_the_commit_at_its_limit_fails(still_server, stored):
    ada = await still_server.wire("Ada")
    await begin_race(ada)
    with HeldCommit(still_server) as commit:
        still_server.clock.advance(900)
        await commit.reached()
        commit.fail(stored=stored)

    assert column((await ada.event("result"))["standings"], "status") == ["timeout"]
    assert rows_in(still_server, "races") == 1


@either_way
async def test_a_failed_create_retried_with_its_key_makes_one_room(still_server, stored):
    ada = await still_server.wire("Ada")
    fields = {**GERMAN, "key": "k"}
    reply = await asked_despite_a_failure(still_server, ada, "create", **fields, stored=stored)
    assert reply["code"] == "unavailable"

    reply = await retried(ada, "create", **fields)

    assert column((await ada.ok("rooms"))["rooms"], "room") == [reply["room"]]


async def test_a_failed_commit_leaves_other_rooms_alone(still_server):
    ada, bob = await players(still_server, 2)
    (_, race), (_, other) = await begin_race(ada), await begin_race(bob)
    before = body(await bob.ok("board", race=other))

    await asked_despite_a_failure(still_server, ada, "done", race=race, stored=False)

    assert body(await bob.ok("board", race=other)) == before
    await play(bob, other, ["draw"])


async def test_a_player_hears_of_a_removal_that_went_through(still_server):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, bob)

    await asked_despite_a_failure(
        still_server, ada, "remove", room=room, player=bob.id, stored=True
    )
    await recovered(still_server, room)

    assert await heard(bob, "gone", room=room)


async def test_a_spectator_hears_of_a_closing_that_went_through(still_server):
    ada, spectator = await players(still_server, 2)
    room = await open_room(ada)
    await spectator.ok("watch", room=room)

    await asked_despite_a_failure(still_server, ada, "leave", room=room, stored=True)
    await recovered(still_server, room)

    assert await heard(spectator, "gone", room=room)


async def test_a_reload_after_a_step_of_the_wall_clock_keeps_the_time(still_server):
    ada = await still_server.wire("Ada")
    room, race = await begin_race(ada, limit_s=60)
    still_server.clock.advance(10)
    still_server.clock.wall_ms += 300_000

    await asked_despite_a_failure(still_server, ada, "done", race=race, stored=False)
    await recovered(still_server, room)

    assert (await look(still_server, room)).get("time_left_ms") == 50_000


async def test_a_race_whose_closing_was_lost_is_never_reported_unknown(still_server):
    ada = await still_server.wire("Ada")
    room, race = await begin_race(ada)

    await asked_despite_a_failure(still_server, ada, "leave", room=room, stored=False)

    assert (await ada.ask("board", race=race)).get("code") in ("unavailable", None)


async def test_a_registration_is_not_lost_to_another_players_failed_commit(still_server):
    ada, newcomer = await still_server.wire("Ada"), await still_server.wire()
    _, race = await begin_race(ada)
    with HeldCommit(still_server) as commit:
        await ada.send("done", race=race)
        await commit.reached()
        hello = await newcomer.send("hello", name="Bob")
        while rows_in(still_server, "secrets") < 2:
            await still_server.get("/healthz")
        await still_server.get("/healthz")
        commit.fail(stored=False)

    if (await newcomer.reply(hello))["type"] == "error":
        await newcomer.ok("hello", name="Bob")
    assert await code_of(await still_server.wire(), "hello", name="Bob") == "name_taken"


async def test_a_move_is_echoed_whenever_its_player_has_another_connection(still_server):
    (ada,) = await players(still_server, 1)
    _, race = await begin_race(ada, **GERMAN)
    for seq in (1, 3):
        await ada.ok("move", race=race, seq=seq, move="draw")
        tab = await still_server.wire(token=ada.token)
        await tab.event("board", seq=seq)
        await ada.ok("move", race=race, seq=seq + 1, move="draw")
        assert column(await heard(tab, "moved"), "seq") == [seq + 1]
        await tab.socket.close()


async def test_only_connected_players_widen_the_gap_between_commits(still_server):
    ada, bob = await players(still_server, 2)
    room, _ = await begin_race(ada, bob)
    await still_server.wire(token=ada.token)
    await (await still_server.wire()).ok("watch", room=room)
    meters = still_server.meters
    assert (meters.connections, meters.players) == (4, 2)
