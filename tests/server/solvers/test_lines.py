import pytest

from samedeal_protocol import GAMES, Position, shuffle
from samedeal_protocol.seat import Seat
from samedeal_server.solvers.lines import shorten, wins
from tests.support.boards import random_moves
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_shortened_line_is_legal_and_reaches_the_same_board(name):
    game, saved = GAMES[name], 0
    for seed in range(25):
        cards = shuffle(game, str(seed))
        seat = Seat(game, cards, undo=False)
        for move in random_moves(seat, seed, 250):
            seat.play(move, 0)
        short = shorten(seat.moves)
        position = Position(game, cards)
        for move in short:
            position.play(move)
        assert position.board == seat.board, seed
        saved += seat.seq - len(short)
    assert saved > 0


@pytest.mark.parametrize(
    ("line", "short"),
    [
        ("1-2 2-1", ""),
        ("1-2 4-5 2-f", "4-5 1-f"),
        ("w-2 draw 2-3", "w-3 draw"),
        ("1-2 3-2 2-4 2-5", "3-4 1-5"),
        ("1-2 1-3 2-3", "1-2 1-3 2-3"),
    ],
)
def test_a_card_skips_a_pile_only_if_nothing_is_in_the_way(line, short):
    assert shorten(line.split()) == short.split()


@pytest.mark.parametrize("line", [CHATEAU_WIN, GERMAN_WIN], ids=lambda line: line.game)
def test_a_line_wins_only_if_it_is_legal_whole_and_free_of_undo(line):
    game, moves = GAMES[line.game], line.moves
    cards = shuffle(game, line.seed)
    assert wins(game, cards, moves)
    assert wins(game, cards, shorten(moves))
    assert not wins(game, cards, moves[:-1])
    assert not wins(game, cards, ["1-1", *moves])
    assert not wins(game, cards, [moves[0], "undo", *moves])
