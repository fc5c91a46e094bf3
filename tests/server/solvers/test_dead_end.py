from collections import Counter
from dataclasses import replace

import pytest

from samedeal_protocol import GAMES, Position, shuffle
from samedeal_server.solvers import is_dead_end
from tests.support.brute_force import TooBig, best_progress, german_endgame, spent_german
from tests.support.lines import DEAD_END, GERMAN_WIN

GERMANS = [name for name, game in GAMES.items() if game.stock]


def final_board(line):
    game = GAMES[line.game]
    position = Position(game, shuffle(game, line.seed))
    for move in line.moves:
        position.play(move)
    return position.board


@pytest.fixture
def shuffling():
    """A dead end in which cards can still move."""
    boards = (spent_german("german", seed) for seed in range(50))
    return next(b for b in boards if len(b.legal()) > 1 and is_dead_end(b, b.progress))


@pytest.mark.slow
@pytest.mark.parametrize("name", GERMANS)
def test_a_dead_end_is_called_exactly_when_brute_force_cannot_raise_the_score(name):
    boards = [spent_german(name, seed) for seed in range(15)]
    boards += [german_endgame(name, seed)[0] for seed in range(25)]
    calls = Counter()
    for board in boards:
        try:
            best = best_progress(board, limit=1000)
        except TooBig:
            continue
        for score in range(board.progress, min(best + 2, board.game.goal)):
            assert is_dead_end(board, score) == (score >= best), (board, score)
            calls[score >= best] += 1
    assert min(calls[True], calls[False]) >= 10


def test_there_is_no_dead_end_while_a_card_can_be_drawn(shuffling):
    assert not is_dead_end(replace(shuffling, stock=1), shuffling.progress)
    assert not is_dead_end(replace(shuffling, redeals=1), shuffling.progress)


def test_a_dead_end_that_the_budget_cannot_prove_is_not_called(shuffling):
    assert not is_dead_end(shuffling, shuffling.progress, budget=1)


@pytest.mark.parametrize("line", [GERMAN_WIN, DEAD_END], ids=["won", "chateau"])
def test_neither_a_win_nor_chateau_is_a_dead_end(line):
    board = final_board(line)
    assert not is_dead_end(board, board.progress)
