import pickle

import pytest

from samedeal_protocol import GAMES, shuffle
from samedeal_server.solvers.lines import wins
from samedeal_server.teaching import reviews
from samedeal_server.teaching.hints import hint
from samedeal_server.teaching.reviews import review
from tests.benchmarks.deals import supply
from tests.benchmarks.teaching import easy_game, follow_hints, position_after
from tests.server.teaching.test_hints import CHATEAU, lost_chateau

pytestmark = pytest.mark.slow


def test_a_chateau_review_blames_the_losing_move_even_if_it_was_undone():
    cards, moves, found = lost_chateau()
    lost = review("chateau", cards, moves, None)
    (moment,) = lost.moments
    assert (moment.move_number, moment.move) == (found.move_number, found.move)
    assert moment.cost == 52 - position_after(CHATEAU, cards, moves).board.progress
    assert wins(CHATEAU, cards, lost.line)
    end, made = follow_hints(CHATEAU, cards, [*moves[: moment.move_number - 1], moment.better], [])
    assert end.won
    assert "undo" not in made

    saved = review("chateau", cards, [*moves, *["undo"] * len(moves), *lost.line], lost.line)
    assert [(each.move_number, each.cost) for each in saved.moments] == [(moment.move_number, 0)]
    assert review("chateau", cards, lost.line, None).moments == []
    assert review("chateau", cards, lost.line[:9], None).moments == []


@pytest.mark.parametrize("name", ["german", "german-down-redeal"])
def test_a_german_review_gives_legal_better_moves_and_never_sees_the_stock(name, monkeypatch):
    monkeypatch.setattr(reviews, "LINE_BUDGET", 1)
    game = GAMES[name]
    (cards,) = supply(game, "medium", 1, "hello").deals
    moves = easy_game(game, cards, 0)[:60]
    shown = game.dealt + moves.count("draw")
    found = pickle.loads(pickle.dumps(review(name, cards, moves, None)))
    assert found == review(name, [*cards[:shown], *reversed(cards[shown:])], moves, None)
    assert found.line is None
    assert 1 <= len(found.moments) <= 3
    costs = [moment.cost for moment in found.moments]
    assert costs == sorted(costs, reverse=True)
    for moment in found.moments:
        assert moves[moment.move_number - 1] == moment.move != moment.better
        before = position_after(game, cards, moves[: moment.move_number - 1])
        assert moment.better in before.board.legal()


def test_a_german_game_that_followed_the_hints_is_not_blamed_for_its_bad_luck(monkeypatch):
    monkeypatch.setattr(reviews, "LINE_BUDGET", 1)
    game = GAMES["german"]
    cards = shuffle(game, "hello")
    end, moves = follow_hints(game, cards, [], [])
    assert not end.won
    assert review("german", cards, moves, None).moments == []


def test_a_game_of_ten_thousand_moves_gets_a_hint_and_a_review():
    game = GAMES["german"]
    cards = game.pack  # In order, so the 2♣ can move on and off the A♣.
    moves = ["2-1", "1-2"] * 5000
    assert hint("german", cards, moves, None).move in position_after(game, cards, []).board.legal()
    assert review("german", cards, moves, ["draw"]).moments == []
