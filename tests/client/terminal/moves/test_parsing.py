"""Moves as people type them."""

import pytest

from samedeal_client import Refused
from samedeal_client.terminal.moves.parsing import read_move
from tests.support.boards import board

GERMAN = board("german", "2C | 9S | TH | 4D | 4S | 5H | 9D | KC", waste="3H", stock=9)
CHATEAU = board("chateau", "AS | 9S | TH | 5C | 5D | 5H | 5S | 7C | 7D | 7H | KS | KD")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[(typed, "3-7") for typed in ("3 7", "3-7", "3>7", "3 -> 7", "37", "3,7", "３ ７")],
        *[(typed, "w-2") for typed in ("W 2", "w2", "waste to 2", "3h 9s")],
        *[("d", "draw"), (" DRAW ", "draw"), ("u", "undo"), ("r", "redeal")],
        *[("3h", "w-1"), ("3♥", "w-1"), ("w", "w-1"), ("10h 2", "3-2"), ("Th on 9d", "3-7")],
        *[(typed, "w-1") for typed in ("3 ♥", "3 h", "3 ♥\ufe0f", "3♡", "3❤", "3 of hearts")],
        *[(typed, "3-7") for typed in ("10 h 7", "10 ♥ 9 ♦", "t h to 9 d", "3 9 d", "10♥9♦")],
        ("king of clubs 1", "8-1"),
    ],
)
def test_a_german_move_is_understood_as_typed(typed, move):
    assert read_move(typed, GERMAN) == move


@pytest.mark.parametrize(
    ("typed", "move"), [("as", "1-f"), ("1f", "1-f"), ("1 home", "1-f"), ("11 12", "11-12")]
)
def test_a_chateau_move_is_understood_as_typed(typed, move):
    assert read_move(typed, CHATEAU) == move


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("10h", "10♥ has a choice: 3-2 or 3-7"),
        ("qs", "Q♠ is not on top of any pile"),
        ("kc", "K♣ has nowhere to go"),
        ("4 ♥", "4♥ is not on top of any pile"),
        ("1 ♥", "is not a move"),
        ("9s ♥", "is not a move"),
        ("3 w", "is not a move"),
        ("1 2 3", "is not a move"),
        ("", "is not a move"),
        ("\x1b[2J", r"'\x1b[2J' is not a move"),
    ],
)
def test_an_unclear_move_gets_a_message(typed, message):
    with pytest.raises(Refused) as caught:
        read_move(typed, GERMAN)
    assert message in str(caught.value)


def test_a_suit_is_never_taken_for_home():
    chateau = board("chateau", "4H | 5S | 9D | AS | AH | 9H | 9S | 7C | 7D | 7H | KS | KD")
    typed = ("4 ♥", "4 f", "4 home", "4-h", "9 h 3")
    assert [read_move(each, chateau) for each in typed] == ["1-2", "4-f", "4-f", "4-f", "6-3"]
    with pytest.raises(Refused, match="type 4h or 4 f"):
        read_move("4 h", chateau)
