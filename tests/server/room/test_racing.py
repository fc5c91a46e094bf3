import hashlib

import pytest

from samedeal_protocol import GAMES
from tests.support.lines import CHATEAU_WIN, DEAD_END, GERMAN_WIN
from tests.support.parties import GERMAN, column, moves_to_reach, seat_after

SCORING = moves_to_reach(GERMAN_WIN, 9)


@pytest.mark.parametrize("game", GAMES)
def test_everybody_gets_the_deal_that_was_committed_to(room, game):
    ada, bob = room.players(2)
    room.open(ada, bob, game=game, countdown_s=3)
    race = room.ready_up(ada, bob)
    commitment = room.look()["commitment"]
    room.clock.advance(3)
    boards = [player.event("board", player=player.id) for player in (ada, bob)]
    for player in (ada, bob):
        player.ok("done", race=race)

    result = ada.event("result")
    text = f"samedeal/1/{game}/{result['seed']}/{' '.join(result['cards'])}"
    assert hashlib.sha256(text.encode()).hexdigest() == commitment
    assert len(bytes.fromhex(result["seed"])) == 32
    assert boards[0]["piles"] == boards[1]["piles"]
    assert [pile[0] for pile in boards[0]["piles"]] == result["cards"][: GAMES[game].piles]


def test_no_card_is_shown_or_played_during_the_countdown(room):
    ada, bob = room.players(2)
    room.open(ada, bob, countdown_s=3)
    race = room.ready_up(ada, bob)
    room.clock.advance(2.999)
    tab = room.connect("Ada")
    tab.ok("watch")

    assert ada.code_of("move", race=race, seq=1, move="draw") == "not_playing"
    assert ada.code_of("board", race=race) == "not_playing"
    assert ada.heard("board") == tab.heard("board") == []
    room.clock.advance(0.001)
    assert column(ada.heard("board"), "player", "seq") == [(ada.id, 0)]


def test_undo_can_be_turned_off(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada, **GERMAN, undo=False)
    assert ada.play(race, ["4-1"])[0]["can_undo"] is False
    assert ada.code_of("move", race=race, seq=2, move="undo") == "illegal_move"


def test_a_win_ends_the_seat_and_the_race_waits_for_the_rest(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, game="chateau", seed=CHATEAU_WIN.seed)

    last = ada.play(race, CHATEAU_WIN.moves)[-1]

    assert (last["status"], last["progress"]) == ("won", 52)
    assert ada.code_of("move", race=race, seq=last["seq"] + 1, move="undo") == "not_playing"
    assert ada.ok("done", race=race)["status"] == "won"
    assert ada.heard("result") == []
    bob.ok("done", race=race)
    assert column(ada.event("result")["standings"], "status") == ["won", "done"]


def test_a_dead_end_without_undo_loses_at_once(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada, game=DEAD_END.game, seed=DEAD_END.seed, undo=False)
    last = ada.play(race, DEAD_END.moves)[-1]
    assert (last["status"], last["stuck"]) == ("lost", False)
    assert column(ada.event("result")["standings"], "status") == ["lost"]


def test_a_stuck_seat_may_undo_and_is_lost_once_it_stops(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada, game=DEAD_END.game, seed=DEAD_END.seed)

    replies = ada.play(race, [*DEAD_END.moves, "undo", DEAD_END.moves[-1]])

    assert column(replies[-3:], "stuck") == [True, False, True]
    board = ada.ok("board", race=race)
    assert (board["status"], board["legal"], board["can_undo"]) == ("playing", [], True)
    assert ada.ok("done", race=race)["status"] == "lost"
    assert column(ada.event("result")["standings"], "status") == ["lost"]


def test_one_poor_move_keeps_a_seat_alive_when_the_stock_is_empty(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada, game="german", seed="poor-21", undo=False)
    last = ada.play(race, ["draw"] * 96)[-1]

    board = ada.ok("board", race=race)
    assert (board["stock"], len(board["legal"])) == (0, 1)
    assert (last["status"], last["stuck"]) == ("playing", False)
    ada.play(race, board["legal"], 97)


def test_at_the_limit_equal_scores_rank_by_who_got_there_first(room):
    ada, bob, cy = room.players(3)
    race = room.begin_race(ada, bob, cy, **GERMAN, limit_s=60)
    for player, score in ((cy, 45), (bob, 45), (ada, 60)):
        room.clock.advance(10)
        player.play(race, moves_to_reach(GERMAN_WIN, score))
    cy.play(race, ["draw"], len(moves_to_reach(GERMAN_WIN, 45)) + 1)
    room.clock.advance(29.999)
    assert ada.heard("result") == []

    room.clock.advance(0.001)

    keys = ("name", "rank", "score", "time_ms", "status")
    expected = [
        ("Ada", 1, 60, 30_000, "timeout"),
        ("Cy", 2, 45, 10_000, "timeout"),
        ("Bob", 3, 45, 20_000, "timeout"),
    ]
    assert column(ada.event("result")["standings"], *keys) == expected
    assert column(room.record(race)["players"], *keys) == expected


def test_undo_keeps_the_best_score_and_exact_ties_share_a_rank(room):
    ada, bob, cy = room.players(3)
    race = room.begin_race(ada, bob, cy, **GERMAN)
    ada.play(race, [*SCORING, "undo"])
    bob.play(race, SCORING)
    room.clock.advance(900)

    rows = cy.event("result")["standings"]
    assert column(rows, "rank", "score") == [(1, 9), (1, 9), (3, 8)]


def test_a_move_after_the_limit_is_refused_even_if_the_timer_is_late(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada, limit_s=1)
    room.clock.steady_ms += 1000

    assert ada.code_of("move", race=race, seq=1, move="draw") == "not_playing"
    assert column(ada.event("result")["standings"], "status") == ["timeout"]


@pytest.mark.parametrize("step_s", [300, -300])
def test_a_step_of_the_wall_clock_changes_no_time(room, step_s):
    clock, ada = room.clock, room.connect("Ada")
    room.open(ada, **GERMAN, seats=1, countdown_s=3, limit_s=60)
    race = room.ready_up(ada)

    clock.advance(1)
    clock.wall_ms += step_s * 1000
    assert column([room.look()], "starts_in_ms", "time_left_ms") == [(2000, 60_000)]
    clock.advance(12)
    clock.wall_ms += step_s * 1000
    ada.play(race, SCORING)

    assert room.look()["time_left_ms"] == 50_000
    clock.advance(50)
    assert column(ada.event("result")["standings"], "time_ms") == [10_000]


def test_progress_is_coalesced_and_comes_within_half_a_second(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    bob.drain()

    ada.play(race, GERMAN_WIN.moves[:30])
    room.clock.advance(0.5)

    *first, event = bob.heard("progress")  # The first new scores, and then the rest as one.
    score = seat_after(GERMAN_WIN, 30).score
    assert len(first) == 3 < score - seat_after(GERMAN_WIN, 0).score - 1
    assert ("Ada", 1, score) in column(event["standings"], "name", "rank", "score")
    room.clock.advance(5)
    assert bob.heard("progress") == []
    ada.ok("done", race=race)
    room.clock.advance(0.5)
    assert ("Ada", "done") in column(bob.event("progress")["standings"], "name", "status")


def test_steady_scoring_does_not_put_progress_off(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    bob.drain()
    made = 0
    for score in range(9, 14):
        moves = moves_to_reach(GERMAN_WIN, score)
        ada.play(race, moves[made:], made + 1)
        made = len(moves)
        room.clock.advance(0.1)

    assert bob.heard("progress")
