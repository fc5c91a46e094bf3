import pytest

from samedeal_protocol import GAMES, Position, Refused, shuffle
from samedeal_protocol.messages.teaching import Analysis
from samedeal_server.solvers import analyse, solve
from tests.support.brute_force import can_win
from tests.support.lines import CHATEAU_WIN

CHATEAU = GAMES["chateau"]
CARDS, WIN = shuffle(CHATEAU, CHATEAU_WIN.seed), CHATEAU_WIN.moves

# A deal that can be won until the sixth of these moves.
SPOILED = shuffle(CHATEAU, "slip-32")
BEFORE, MISTAKE, AFTER = ["2-9", "5-f", "4-3", "6-5", "5-3"], "12-5", ["2-7", "9-7", "7-f"]


def board_after(cards, moves):
    position = Position(CHATEAU, cards)
    for move in moves:
        position.play(move)
    return position.board


def line_wins(cards, moves, found):
    return board_after(cards, [*moves[: found.line_from - 1], *found.line]).won


def test_a_win_needs_no_line():
    assert analyse(CHATEAU, CARDS, [WIN[0], "undo", *WIN]) == Analysis("won")


@pytest.mark.parametrize("moves", [[], [*WIN[:9], "undo", "undo"]])
def test_a_game_given_up_too_soon_gets_a_line_from_where_it_stopped(moves):
    found = analyse(CHATEAU, CARDS, moves)
    assert (found.finding, found.move, found.line_from) == ("winnable", None, len(moves) + 1)
    assert line_wins(CARDS, moves, found)


@pytest.mark.parametrize("with_proof", [False, True])
@pytest.mark.parametrize(
    ("opening", "ending"),
    [
        (BEFORE, []),
        (BEFORE, AFTER),
        ([BEFORE[0], "undo", *BEFORE], [*AFTER, "undo"]),
        ([*BEFORE, MISTAKE, "undo"], AFTER),
    ],
    ids=["last move", "played on", "undos count", "made twice"],
)
def test_the_mistake_is_the_standing_move_after_which_no_win_is_left(opening, ending, with_proof):
    moves = [*opening, MISTAKE, *ending]
    proof = solve(CHATEAU, SPOILED).moves if with_proof else None
    found = analyse(CHATEAU, SPOILED, moves, proof=proof)
    assert (found.finding, found.move_number, found.move) == ("mistake", len(opening) + 1, MISTAKE)
    assert found.line_from == found.move_number
    assert line_wins(SPOILED, moves, found)
    assert not can_win(board_after(SPOILED, [*opening, MISTAKE]))


def test_a_mistake_that_was_undone_is_none():
    moves = [*BEFORE, MISTAKE, "undo"]
    found = analyse(CHATEAU, SPOILED, moves)
    assert found.finding == "winnable"
    assert line_wins(SPOILED, moves, found)


def test_a_deal_with_no_win_blames_no_move():
    cards = shuffle(CHATEAU, "wall-936")
    move = board_after(cards, []).legal()[0]
    assert analyse(CHATEAU, cards, [move, "undo", move]) == Analysis("unwinnable")


@pytest.mark.parametrize("budget", [0, 5])
def test_a_budget_that_runs_out_blames_no_move(budget):
    assert analyse(CHATEAU, CARDS, [*WIN[:3], "undo"], budget) == Analysis("unknown")


def test_the_proof_gives_a_line_from_where_the_player_left_it_even_with_no_budget():
    other = next(move for move in board_after(CARDS, WIN[:3]).legal() if move != WIN[3])
    moves = [*WIN[:4], "undo", other]
    found = analyse(CHATEAU, CARDS, moves, budget=0, proof=WIN)
    assert (found.finding, found.move, found.line_from) == ("unknown", None, 6)
    assert line_wins(CARDS, moves, found)


def test_what_cannot_be_analysed_is_refused_with_the_cause():
    with pytest.raises(ValueError, match="German hides cards"):
        analyse(GAMES["german"], GAMES["german"].pack, [])
    with pytest.raises(ValueError, match="not the 52 cards"):
        analyse(CHATEAU, CARDS[1:], [])
    with pytest.raises(ValueError, match="proof does not win"):
        analyse(CHATEAU, CARDS, [], proof=WIN[:-1])
    with pytest.raises(Refused, match="no move to undo"):
        analyse(CHATEAU, CARDS, ["undo"])
