import asyncio

import pytest

from samedeal_client import BadAddress, Client, ConnectionFailed, Refused, stall
from samedeal_protocol.verification import verify
from tests.support.lines import CHATEAU_WIN, DEAD_END, GERMAN_WIN
from tests.support.relay import Relay
from tests.support.sdk_races import begin, board_after, send_all


async def refusal(action):
    with pytest.raises(Refused) as caught:
        await action
    return caught.value


@pytest.mark.parametrize("line", [CHATEAU_WIN, GERMAN_WIN], ids=lambda line: line.game)
@pytest.mark.slow
async def test_moves_sent_without_waiting_win_and_leave_a_record_that_holds(server, line):
    ada, bob = await server.client("Ada"), await server.client("Bob")
    _, (race, rival) = await begin(line, ada, bob)

    assert (await send_all(race, line.moves)).status == "won"
    await rival.done()

    rows = [(row.name, row.rank, row.status) for row in await rival.result()]
    assert rows == [("Ada", 1, "won"), ("Bob", 2, "done")]
    record = await bob.record(race.id)
    verify(record)
    assert (record.seed, record.commitment) == (rival.seed, rival.commitment)


async def test_a_move_shows_at_once_but_a_draw_waits_for_its_card(server):
    _, (race,) = await begin(GERMAN_WIN, await server.client("Ada"))

    race.send("4-1")
    assert (race.board, race.foreseen) == (board_after(GERMAN_WIN, 1), True)
    race.send("draw")
    last = race.send("w-2")
    assert (race.board, race.foreseen) == (board_after(GERMAN_WIN, 1), False)

    await last
    assert (race.board, race.foreseen) == (board_after(GERMAN_WIN, 3), True)


async def test_a_refused_move_changes_nothing_and_those_behind_it_go_on(server):
    _, (race,) = await begin(GERMAN_WIN, await server.client("Ada"))
    illegal, malformed, good = race.send("1-2"), race.send("fly"), race.send("4-1")

    assert str(await refusal(illegal)) == "4♠ cannot go on J♦: pile 2 needs a Queen"
    assert (await refusal(malformed)).code == "bad_request"
    assert (await good).seq == 1
    assert race.board == board_after(GERMAN_WIN, 1)


async def test_a_move_cancelled_before_it_was_sent_is_not_made(server):
    _, (race,) = await begin(GERMAN_WIN, await server.client("Ada"))
    race.send("draw")
    race.send("draw").cancel()
    assert (await race.move("w-2")).seq == 2


async def test_a_draw_whose_reply_was_lost_is_made_once(still_server):
    async with Relay(still_server) as relay, Client(relay.address, name="Ada") as ada:
        _, (race,) = await begin(GERMAN_WIN, ada)
        witness = await still_server.wire(token=ada.token)
        relay.losing_replies = True
        still_server.clock.advance(2)
        drawn, placed = race.send("draw"), race.send("w-2")
        stored = await witness.event("moved", seq=1)
        still_server.clock.advance(3)

        relay.cut()

        assert (await drawn).card == stored["card"] == "QH"
        await placed
        assert (race.board.stock, race.board.piles[1]) == (95, ["JD", "QH"])
        await race.done()
        assert (await ada.record(race.id)).players[0].moves == [(2000, "draw"), (5000, "w-2")]


async def test_a_create_whose_reply_was_lost_opens_one_room(server):
    async with Relay(server) as relay, Client(relay.address, name="Ada") as ada:
        witness = await server.wire(token=ada.token)
        relay.losing_replies = True
        creating = asyncio.create_task(ada.create("german", deal="shuffled"))
        code = (await witness.event("room"))["room"]
        relay.cut()

        assert (await creating).code == code
        assert (await ada.list_rooms()).total == 1


@pytest.mark.slow
async def test_racers_and_spectators_carry_on_after_the_server_is_killed(server_process):
    ada, eve = await server_process.client("Ada"), await server_process.client()
    (room,), (race,) = await begin(CHATEAU_WIN, ada)
    seen = await (await eve.watch(room.code)).next_race()
    await send_all(race, CHATEAU_WIN.moves[:30])

    await server_process.kill()
    await ada.until(lambda: not ada.connected)
    answers = [race.send(move) for move in CHATEAU_WIN.moves[30:60]]
    assert race.board == board_after(CHATEAU_WIN, 60)
    await server_process.start()

    assert [outcome.seq for outcome in await asyncio.gather(*answers)] == [*range(31, 61)]
    await eve.until(lambda: seen.rivals[ada.player.id].seq == 60)
    assert seen.rivals[ada.player.id].board == board_after(CHATEAU_WIN, 60)
    await send_all(race, CHATEAU_WIN.moves[60:])
    assert (await seen.result())[0].status == "won"


async def test_every_waiting_move_fails_when_patience_runs_out(server):
    ada = await server.client("Ada", patience_s=0)
    _, (race,) = await begin(GERMAN_WIN, ada)
    await server.stop()

    for answer in [race.send("draw"), race.send("draw"), race.result()]:
        with pytest.raises(ConnectionFailed, match="connection was lost"):
            await answer


async def test_a_server_that_is_down_fails_at_once(server):
    await server.stop()
    with pytest.raises(ConnectionFailed, match="no server is running there"):
        await server.client("Ada")


async def test_two_connections_of_one_player_share_the_board(server):
    first = await server.client("Ada")
    _, (race,) = await begin(CHATEAU_WIN, first)
    await send_all(race, CHATEAU_WIN.moves[:4])

    second = await server.client(token=first.token)
    same = await second.rooms[0].next_race()
    assert same.board == board_after(CHATEAU_WIN, 4)

    assert (await same.move("undo")).undone == "6-f"
    assert same.board == board_after(CHATEAU_WIN, 3)
    await first.until(lambda: race.board == board_after(CHATEAU_WIN, 3))
    await send_all(race, CHATEAU_WIN.moves[3:9])
    await second.until(lambda: same.board == board_after(CHATEAU_WIN, 9))


async def test_refusals_carry_their_codes_and_leave_the_client_usable(server):
    ada, bob, eve = await server.client("Ada"), await server.client("Bob"), await server.client()
    room = await ada.create("german", deal="shuffled", seats=1)

    assert (await refusal(server.client("ADA"))).code == "name_taken"
    assert (await refusal(server.client(token=ada.player.id))).code == "unauthorized"
    assert (await refusal(eve.join(room.code))).code == "unauthorized"
    assert (await refusal(bob.join("NOPE"))).code == "not_found"
    assert (await refusal(bob.join(room.code))).code == "room_full"
    assert (await refusal(bob.create("spider"))).code == "bad_request"
    assert (await refusal(bob.create("german", seed="x" * 9000))).code == "bad_request"
    with pytest.raises(BadAddress, match="this client is on"):
        await bob.join("http://127.0.0.1:1/r/ABC")
    assert (await bob.watch(room.link.lower())).code == room.code


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("真true", "真true"), ("Zoe\u0308", "Zoë"), ("Mary Ann", "Mary Ann"), (" Ada ", "Ada")],
)
async def test_names_come_back_trimmed_and_composed(server, typed, shown):
    assert (await server.client(typed)).player.name == shown


async def test_a_safe_room_shows_a_spectator_no_card_that_a_racer_has_yet_to_see(server):
    ada, bob, eve = await server.client("Ada"), await server.client("Bob"), await server.client()
    rooms, (fast, slow) = await begin(GERMAN_WIN, ada, bob)
    seen = await (await eve.watch(rooms[0].code)).next_race()

    await send_all(fast, GERMAN_WIN.moves[:20])
    await eve.until(lambda: seen.standings[0].score == fast.board.progress)
    assert seen.rivals[ada.player.id].board == board_after(GERMAN_WIN, 1)
    assert slow.rivals == {}
    assert (await refusal(seen.move("draw"))).code == "not_playing"

    await slow.done()
    await eve.until(lambda: seen.rivals[ada.player.id].board == board_after(GERMAN_WIN, 20))


async def test_a_stuck_seat_can_undo_and_ends_as_lost(server):
    _, (race,) = await begin(DEAD_END, await server.client("Ada"))
    await send_all(race, DEAD_END.moves)
    assert (race.stuck, race.can_undo) == (True, True)
    await race.done()
    assert race.status == "lost"


async def test_a_rematch_is_a_new_race_and_keeps_the_tally(server):
    ada, bob = await server.client("Ada"), await server.client("Bob")
    rooms, races = await begin(GERMAN_WIN, ada, bob)
    await races[0].move("draw")
    await races[0].move("w-2")
    for race in races:
        await race.done()
    await asyncio.gather(*(race.result() for race in races))

    await asyncio.gather(*(room.ready() for room in rooms))
    again = [await room.next_race() for room in rooms]

    assert again[0].id == again[1].id != races[0].id
    assert again[0].board == again[1].board
    assert [player.wins for player in rooms[1].state.players] == [1, 0]
    assert (await refusal(races[1].move("draw"))).code == "not_playing"


async def test_the_time_limit_ends_the_race(still_server):
    _, (race,) = await begin(GERMAN_WIN, await still_server.client("Ada"), limit_s=60)
    still_server.clock.advance(60)
    assert (await race.result())[0].status == race.status == "timeout"


async def test_a_removed_player_stops_waiting_for_a_race(server):
    ada, bob = await server.client("Ada"), await server.client("Bob")
    room = await ada.create("german", deal="shuffled")
    seat = await bob.join(room.code)
    await room.remove(bob.player.id)
    assert "removed you" in str(await refusal(seat.next_race()))
    assert bob.rooms == []


async def test_a_silent_cut_shows_as_a_stall_until_the_move_is_answered(server, monkeypatch):
    assert stall.STALLED_AFTER_S <= 2  # The terminal asks once a second, and must tell within 3.
    monkeypatch.setattr(stall, "STALLED_AFTER_S", 0.01)
    async with Relay(server) as relay, Client(relay.address, name="Ada") as ada:
        _, (race,) = await begin(GERMAN_WIN, ada)
        relay.losing_replies = True
        move = race.send("4-1")
        await ada.until(lambda: ada.stalled)
        assert (ada.connected, race.unanswered) == (True, 1)
        relay.cut()
        await move
        assert (ada.stalled, race.unanswered) == (False, 0)


async def test_a_result_stays_at_a_rematch_and_reaches_whoever_returns(server):
    ada, bob = await server.client("Ada"), await server.client("Bob")
    rooms, races = await begin(GERMAN_WIN, ada, bob)
    for race in races:
        await race.done()
    await rooms[0].ready()

    (room,) = (await server.client(token=bob.token)).rooms
    assert (room.state.phase, room.last_result.id) == ("lobby", races[0].id)
    await room.ready()
    assert (await room.next_race()).id != races[0].id
    assert room.last_result.standings == await races[0].result()


async def test_a_ghost_plays_on_until_the_time_at_which_it_stopped(still_server):
    ada = await still_server.client("Ada")
    _, (race,) = await begin(GERMAN_WIN, ada)
    still_server.clock.advance(600)
    await race.done()
    room = await ada.create("german", from_race=race.id, seats=1, countdown_s=0)
    await room.ready()
    again = await room.next_race()
    assert again.ghosts[0].status == "playing"
    await again.done()
    await again.result()
    assert again.ghosts[0].status == "done"
