from tests.support.lines import GERMAN_WIN
from tests.support.parties import (
    CARDS,
    GERMAN,
    body,
    code_of,
    column,
    look,
    open_room,
    players,
    record_of,
    restart,
)
from tests.support.rigs import rows_in
from tests.support.wires import begin_race, play


async def test_a_lobby_keeps_its_seats_options_seed_and_bans(still_server):
    ada, bob, cy = await players(still_server, 3)
    room = await open_room(ada, cy, **GERMAN, private=True, undo=False, limit_s=77)
    await ada.ok("remove", room=room, player=cy.id)
    await bob.ok("join", room=room)
    await ada.ok("ready", room=room)
    before = await look(still_server, room)

    ada, bob, cy = await restart(still_server, ada, bob, cy, outage_s=60)

    assert await look(still_server, room) == before
    assert await code_of(cy, "join", room=room) == "forbidden"
    assert await code_of(await still_server.wire(), "hello", name="ada") == "name_taken"
    await bob.ok("ready", room=room)
    assert (await ada.event("board"))["piles"] == [[card] for card in CARDS[:8]]


async def test_a_race_resumes_with_its_boards_and_its_clock(still_server):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, **GERMAN, limit_s=60)
    still_server.clock.advance(4)
    await play(ada, race, GERMAN_WIN.moves[:50])
    await bob.ok("done", race=race)
    boards = [body(await wire.ok("board", race=race)) for wire in (ada, bob)]
    still_server.clock.advance(6)

    ada, bob = await restart(still_server, ada, bob, outage_s=15)

    assert [body(await wire.event("board", player=wire.id)) for wire in (ada, bob)] == boards
    assert (await look(still_server, room))["time_left_ms"] == 35_000
    await play(ada, race, GERMAN_WIN.moves[50:], 51)
    rows = (await bob.event("result"))["standings"]
    assert column(rows, "status", "time_ms") == [("won", 25_000), ("done", 0)]


async def test_a_race_whose_limit_passed_in_an_outage_ends_once(still_server):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, **GERMAN, limit_s=60)
    await play(ada, race, GERMAN_WIN.moves[:10])

    await restart(still_server, outage_s=61)
    record = await record_of(still_server, race)
    (ada,) = await restart(still_server, ada)

    rows = (await ada.event("result", race=race))["standings"]
    assert column(rows, "move_count", "status") == [(10, "timeout"), (0, "timeout")]
    assert await record_of(still_server, race) == record
    assert column((await look(still_server, room))["players"], "wins") == [1, 0]
    assert [rows_in(still_server, table) for table in ("races", "results", "journal")] == [1, 1, 0]


async def test_a_room_that_nobody_returns_to_closes(still_server):
    room = await open_room(await still_server.wire("Ada"))
    await restart(still_server)
    still_server.clock.advance(still_server.limits.abandoned_room_s)
    await restart(still_server)
    assert await code_of(await still_server.wire(), "watch", room=room) == "not_found"
