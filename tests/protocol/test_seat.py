from collections import Counter
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol import GAMES, IllegalMove, Refused, Standing, shuffle
from samedeal_protocol.cards import DECK, RANK_OF, card_of
from samedeal_protocol.seat import Seat
from samedeal_protocol.standings import ranked
from tests.support.boards import random_moves
from tests.support.lines import CHATEAU_WIN, DEAD_END

any_game = given(game=st.sampled_from(list(GAMES.values())), seed=st.integers(0, 10**9))
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def seat_for(game, seed, undo=True):
    return Seat(GAMES[game], shuffle(GAMES[game], seed), undo=undo)


def play(seat, moves):
    for move in moves:
        outcome = seat.play(move, seat.seq * 10 + 10)
    return outcome


@pytest.mark.slow
@seeded
@any_game
def test_cards_are_conserved(game, seed):
    seat = seat_for(game.name, str(seed))
    for move in random_moves(seat, seed, 400):
        seat.play(move, 0)
        board, stock = seat.board, seat._position._stock
        home = [
            card_of(r + 1, top[1]) for top in board.foundations if top for r in range(RANK_OF[top])
        ]
        piled = [card for pile in board.piles for card in pile]
        assert Counter(piled + home + board.waste + stock) == Counter(DECK * game.decks)
        assert board.stock == len(stock)
        assert board.progress == len(home if game.foundations else piled)


@pytest.mark.slow
@seeded
@any_game
def test_undo_restores_the_position(game, seed):
    seat = seat_for(game.name, str(seed))
    earlier = []
    for move in random_moves(seat, seed, 400):
        before = seat.board.copy()
        outcome = seat.play(move, 0)
        if move == "undo":
            assert (outcome.undone, seat.board) == earlier.pop()
            # So does a board that joined late and knows only the reply.
            before.trail.clear()
            before.take_back(outcome.undone, outcome.returned)
            assert before == seat.board
        elif move in ("draw", "redeal"):
            earlier.clear()
        else:
            earlier.append((move, before))
        assert outcome.can_undo == (bool(earlier) and seat.playing)


@pytest.mark.slow
@seeded
@any_game
def test_a_replayed_seat_is_the_same_as_a_played_one(game, seed):
    played, replayed = (seat_for(game.name, str(seed), undo=seed % 3 > 0) for _ in range(2))
    play(played, random_moves(played, seed, 200))
    known = seed % (played.seq + 1)

    replayed.replay(played.moves[:known], played.times[:known])
    play(replayed, played.moves[known:])

    state = attrgetter("board", "board.trail", "score", "time_ms", "status", "stuck", "times")
    assert state(replayed) == state(played)
    assert [replayed.outcome(seq) for seq in range(played.seq, 0, -1)] == played.outcomes[::-1]


def test_a_move_from_long_ago_still_has_its_first_outcome():
    seat = seat_for("chateau", CHATEAU_WIN.seed)
    first = [seat.play(move, 10) for move in CHATEAU_WIN.moves]

    assert len(first) > 50
    assert [seat.outcome(seq) for seq in range(len(first), 0, -1)] == first[::-1]


def test_a_replay_refuses_what_play_would():
    won = [*CHATEAU_WIN.moves, "undo"]
    for moves, undo in ((won, True), ([won[0], "undo"], False), (["draw"], True)):
        with pytest.raises(Refused):
            seat_for("chateau", CHATEAU_WIN.seed, undo).replay(moves, range(len(moves)))


def test_a_redeal_turns_the_waste_over_unshuffled_once():
    seat = seat_for("german-redeal", "1")
    first = [seat.play("draw", 0).card for _ in range(96)]
    seat.play("redeal", 0)
    assert [seat.play("draw", 0).card for _ in range(96)] == first
    assert first == list(shuffle(GAMES["german"], "1")[8:])
    assert "redeal" not in seat.board.legal()


def test_the_score_is_the_highest_progress_and_its_time_is_the_first_time():
    seat = seat_for("chateau", "castle-193")
    play(seat, ["9-7", "6-8", "6-7", "6-f", "undo"])
    assert (seat.board.progress, seat.score, seat.time_ms) == (0, 1, 40)
    play(seat, ["6-f"])
    assert (seat.score, seat.time_ms) == (1, 40)


def test_with_no_move_and_no_undo_a_seat_is_lost_at_once():
    seat = seat_for(DEAD_END.game, DEAD_END.seed, undo=False)
    outcome = play(seat, DEAD_END.moves)
    assert (outcome.status, outcome.stuck) == ("lost", False)
    with pytest.raises(Refused, match="no move is left"):
        seat.play("undo", 0)


def test_with_no_move_but_undo_a_seat_is_stuck_and_stopping_loses():
    seat = seat_for(DEAD_END.game, DEAD_END.seed)
    outcome = play(seat, DEAD_END.moves)
    assert (outcome.status, outcome.stuck) == ("playing", True)
    assert not play(seat, ["undo"]).stuck
    play(seat, DEAD_END.moves[-1:])
    seat.stop()
    assert seat.status == "lost"


def test_a_deal_with_no_first_move_is_lost():
    tops = ["KC", "KD", "KH", "KS", "9C", "9D", "9H", "9S", "5C", "5D", "5H", "5S"]
    cards = [card for card in DECK if card not in tops] + tops
    assert Seat(GAMES["chateau"], cards, undo=True).status == "lost"


def test_undo_can_be_off():
    seat = seat_for("chateau", "castle-193", undo=False)
    assert not play(seat, ["9-7"]).can_undo
    with pytest.raises(IllegalMove, match="Undo is off"):
        seat.play("undo", 0)
    assert seat.seq == 1


def test_higher_scores_rank_first_then_less_time_and_exact_ties_share():
    rows = [("slow", 45, 9), ("a", 60, 7), ("fast", 45, 8), ("b", 60, 7)]
    table = ranked(Standing(name, name, False, 0, score, ms, 0, "done") for name, score, ms in rows)
    assert [(row.name, row.rank) for row in table] == [("a", 1), ("b", 1), ("fast", 3), ("slow", 4)]
