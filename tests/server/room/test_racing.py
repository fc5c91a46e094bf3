import hashlib

import pytest

from samedeal_protocol import GAMES
from samedeal_server.base.limits import Limits
from tests.support.lines import CHATEAU_WIN, DEAD_END, GERMAN_WIN
from tests.support.parties import (
    CARDS,
    GERMAN,
    STOCK,
    body,
    code_of,
    column,
    heard,
    look,
    moves_to_reach,
    open_room,
    players,
    ready_up,
    record_of,
    seat_after,
    settle,
)
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play

SCORING = moves_to_reach(GERMAN_WIN, 9)


@pytest.mark.parametrize("game", GAMES)
async def test_everybody_gets_the_deal_that_was_committed_to(still_server, game):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, bob, game=game, countdown_s=3)
    race = await ready_up(room, ada, bob)
    commitment = (await look(still_server, room))["commitment"]
    still_server.clock.advance(3)
    boards = [await wire.event("board", player=wire.id) for wire in (ada, bob)]
    for wire in (ada, bob):
        await wire.ok("done", race=race)

    result = await ada.event("result")
    text = f"samedeal/1/{game}/{result['seed']}/{' '.join(result['cards'])}"
    assert hashlib.sha256(text.encode()).hexdigest() == commitment
    assert len(bytes.fromhex(result["seed"])) == 32
    assert boards[0]["piles"] == boards[1]["piles"]
    assert [pile[0] for pile in boards[0]["piles"]] == result["cards"][: GAMES[game].piles]


async def test_no_card_is_shown_or_played_during_the_countdown(still_server):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, bob, countdown_s=3)
    race = await ready_up(room, ada, bob)
    still_server.clock.advance(2.999)
    tab = await still_server.wire(token=ada.token)
    await tab.ok("watch", room=room)

    assert await code_of(ada, "move", race=race, seq=1, move="draw") == "not_playing"
    assert await code_of(ada, "board", race=race) == "not_playing"
    assert await heard(ada, "board") == await heard(tab, "board") == []
    still_server.clock.advance(0.001)
    assert column(await heard(ada, "board"), "player", "seq") == [(ada.id, 0)]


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


async def test_somebody_without_a_seat_is_not_playing(still_server):
    ada, bob = await players(still_server, 2)
    _, race = await begin_race(ada)
    assert await code_of(bob, "move", race=race, seq=1, move="draw") == "not_playing"
    assert await code_of(bob, "board", race=race) == "not_playing"
    assert await code_of(bob, "done", race=race) == "not_playing"


async def test_undo_can_be_turned_off(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN, undo=False)
    assert (await play(ada, race, ["4-1"]))[0]["can_undo"] is False
    assert await code_of(ada, "move", race=race, seq=2, move="undo") == "illegal_move"


async def test_a_game_has_a_bounded_number_of_moves(tmp_path):
    async with LocalServer(tmp_path / "db", limits=Limits(moves_per_game=2)) as server:
        ada = await server.wire("Ada")
        _, race = await begin_race(ada)
        await play(ada, race, ["draw", "draw"])
        assert await code_of(ada, "move", race=race, seq=3, move="draw") == "forbidden"
        assert (await ada.ok("done", race=race))["status"] == "done"


async def test_a_win_ends_the_seat_and_the_race_waits_for_the_rest(still_server):
    ada, bob = await players(still_server, 2)
    _, race = await begin_race(ada, bob, game="chateau", seed=CHATEAU_WIN.seed)

    last = (await play(ada, race, CHATEAU_WIN.moves))[-1]

    assert (last["status"], last["progress"]) == ("won", 52)
    assert await code_of(ada, "move", race=race, seq=last["seq"] + 1, move="undo") == "not_playing"
    assert (await ada.ok("done", race=race))["status"] == "won"
    assert await heard(ada, "result") == []
    await bob.ok("done", race=race)
    assert column((await ada.event("result"))["standings"], "status") == ["won", "done"]


async def test_a_dead_end_without_undo_loses_at_once(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, game=DEAD_END.game, seed=DEAD_END.seed, undo=False)
    last = (await play(ada, race, DEAD_END.moves))[-1]
    assert (last["status"], last["stuck"]) == ("lost", False)
    assert column((await ada.event("result"))["standings"], "status") == ["lost"]


async def test_a_stuck_seat_may_undo_and_is_lost_once_it_stops(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, game=DEAD_END.game, seed=DEAD_END.seed)

    replies = await play(ada, race, [*DEAD_END.moves, "undo", DEAD_END.moves[-1]])

    assert column(replies[-3:], "stuck") == [True, False, True]
    board = await ada.ok("board", race=race)
    assert (board["status"], board["legal"], board["can_undo"]) == ("playing", [], True)
    assert (await ada.ok("done", race=race))["status"] == "lost"
    assert column((await ada.event("result"))["standings"], "status") == ["lost"]


async def test_one_poor_move_keeps_a_seat_alive_when_the_stock_is_empty(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, game="german", seed="poor-21", undo=False)
    last = (await play(ada, race, ["draw"] * 96))[-1]

    board = await ada.ok("board", race=race)
    assert (board["stock"], len(board["legal"])) == (0, 1)
    assert (last["status"], last["stuck"]) == ("playing", False)
    await play(ada, race, board["legal"], 97)


async def test_at_the_limit_equal_scores_rank_by_who_got_there_first(still_server):
    ada, bob, cy = await players(still_server, 3)
    _, race = await begin_race(ada, bob, cy, **GERMAN, limit_s=60)
    for wire, score in ((cy, 45), (bob, 45), (ada, 60)):
        still_server.clock.advance(10)
        await play(wire, race, moves_to_reach(GERMAN_WIN, score))
    await play(cy, race, ["draw"], len(moves_to_reach(GERMAN_WIN, 45)) + 1)
    still_server.clock.advance(29.999)
    assert await heard(ada, "result") == []

    still_server.clock.advance(0.001)

    keys = ("name", "rank", "score", "time_ms", "status")
    expected = [
        ("Ada", 1, 60, 30_000, "timeout"),
        ("Cy", 2, 45, 10_000, "timeout"),
        ("Bob", 3, 45, 20_000, "timeout"),
    ]
    assert column((await ada.event("result"))["standings"], *keys) == expected
    assert column((await record_of(still_server, race))["players"], *keys) == expected


async def test_undo_keeps_the_best_score_and_exact_ties_share_a_rank(still_server):
    ada, bob, cy = await players(still_server, 3)
    _, race = await begin_race(ada, bob, cy, **GERMAN)
    await play(ada, race, [*SCORING, "undo"])
    await play(bob, race, SCORING)
    still_server.clock.advance(900)

    rows = (await cy.event("result"))["standings"]
    assert column(rows, "rank", "score") == [(1, 9), (1, 9), (3, 8)]


async def test_a_move_after_the_limit_is_refused_even_if_the_timer_is_late(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, limit_s=1)
    still_server.clock.steady_ms += 1000

    assert await code_of(ada, "move", race=race, seq=1, move="draw") == "not_playing"
    assert column((await ada.event("result"))["standings"], "status") == ["timeout"]


async def test_the_real_clock_ends_a_race(server):
    ada = await server.wire("Ada")
    await begin_race(ada, limit_s=1)
    assert column((await ada.event("result"))["standings"], "status") == ["timeout"]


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
    assert column(rows, "status") == ["timeout", "done", "timeout"]


@pytest.mark.parametrize("step_s", [300, -300])
async def test_a_step_of_the_wall_clock_changes_no_time(still_server, step_s):
    clock, ada = still_server.clock, await still_server.wire("Ada")
    room = await open_room(ada, **GERMAN, seats=1, countdown_s=3, limit_s=60)
    race = await ready_up(room, ada)

    clock.advance(1)
    clock.wall_ms += step_s * 1000
    assert column([await look(still_server, room)], "starts_in_ms", "time_left_ms") == [
        (2000, 60_000)
    ]
    clock.advance(12)
    clock.wall_ms += step_s * 1000
    await play(ada, race, SCORING)

    assert (await look(still_server, room))["time_left_ms"] == 50_000
    clock.advance(50)
    assert column((await ada.event("result"))["standings"], "time_ms") == [10_000]


async def test_progress_is_coalesced_and_comes_within_half_a_second(still_server):
    ada, bob = await players(still_server, 2)
    _, race = await begin_race(ada, bob, **GERMAN)
    await settle(ada, bob)

    await play(ada, race, GERMAN_WIN.moves[:30])
    still_server.clock.advance(0.5)

    *first, event = await heard(bob, "progress")  # The first new scores, and then the rest as one.
    score = seat_after(GERMAN_WIN, 30).score
    assert len(first) == 3 < score - seat_after(GERMAN_WIN, 0).score - 1
    assert ("Ada", 1, score) in column(event["standings"], "name", "rank", "score")
    still_server.clock.advance(5)
    assert await heard(bob, "progress") == []
    await ada.ok("done", race=race)
    still_server.clock.advance(0.5)
    assert ("Ada", "done") in column((await bob.event("progress"))["standings"], "name", "status")


async def test_steady_scoring_does_not_put_progress_off(still_server):
    ada, bob = await players(still_server, 2)
    _, race = await begin_race(ada, bob, **GERMAN)
    await bob.drain()
    made = 0
    for score in range(9, 14):
        moves = moves_to_reach(GERMAN_WIN, score)
        await play(ada, race, moves[made:], made + 1)
        made = len(moves)
        still_server.clock.advance(0.1)

    assert await heard(bob, "progress")
