import pytest

from samedeal_protocol import IllegalMove, MalformedMove
from tests.support.boards import board

FULL = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC"


@pytest.mark.parametrize(
    ("game", "base", "card", "fits"),
    [
        ("german", "7D", "8S", True),
        ("german", "7D", "6S", False),
        ("german", "KD", "AS", True),
        ("german-down", "7D", "6S", True),
        ("german-down", "AD", "KS", True),
        ("chateau", "7D", "6D", True),
        ("chateau", "7D", "8S", False),
        ("chateau", "AD", "KS", False),
    ],
)
def test_piles_build_by_rank_regardless_of_suit(game, base, card, fits):
    assert ("2-1" in board(game, f"{base} | {card}").legal()) is fits


def test_a_full_pile_takes_nothing_but_its_top_card_may_move():
    legal = board("german", f"{FULL} | AD | QD").legal()
    assert "2-1" not in legal
    assert "1-3" in legal


def test_a_card_goes_to_the_first_foundation_that_takes_it_and_comes_back_from_there():
    table = board("chateau-double", "2H | 2H", foundations="AC AC AD AD AH AH AS AS")
    table.play("1-f")
    assert table.foundations[4:6] == ["2H", "AH"]
    table.play("2-f")
    table.play("undo")
    assert table.foundations[4:6] == ["2H", "AH"]
    assert table.piles[:2] == [[], ["2H"]]


@pytest.mark.parametrize(
    ("table", "move", "reason"),
    [
        (board("german", "9S | 2C | 2C | 7D"), "1-4", "9♠ cannot go on 7♦: pile 4 needs an 8"),
        (board("german", f"{FULL} | AD"), "2-1", "A♦ cannot go on K♣: pile 1 is full"),
        (board("german", "9S"), "1-1", "9♠ is already on pile 1"),
        (board("german", "9S"), "2-1", "Pile 2 is empty"),
        (board("german", "9S"), "w-1", "The waste is empty"),
        (board("german", "9S"), "1-9", "There is no pile 9: piles are 1 to 8"),
        (board("german", "AS"), "1-f", "German has no foundations"),
        (board("german", "AS"), "draw", "The stock is empty"),
        (board("german", "AS", waste="2C"), "redeal", "German has no redeal"),
        (board("german", "AS"), "undo", "There is no move to undo since the last draw or redeal"),
        (board("german-redeal", "AS", waste="2C"), "redeal", "There is no redeal left"),
        (
            board("german-redeal", "AS", stock=1, redeals=1),
            "redeal",
            "The stock must be empty before a redeal",
        ),
        (board("chateau", "TS"), "1-f", "10♠ cannot go to a foundation yet: A♠ comes first"),
        (board("chateau", "AS"), "draw", "Chateau has no stock to draw from"),
        (board("chateau", "AS"), "w-1", "Chateau has no waste"),
        (
            board("chateau", "AS | KD"),
            "2-1",
            "K♦ cannot go on A♠: pile 1 ends in an Ace, which takes nothing",
        ),
    ],
)
def test_an_illegal_move_names_its_cause_and_changes_nothing(table, move, reason):
    before = table.copy()
    with pytest.raises(IllegalMove) as refusal:
        table.play(move)
    assert str(refusal.value) == reason
    assert table == before


@pytest.mark.parametrize("move", ["", "3 7", "0-1", "01-2", "f-1", "1-w", "DRAW", "1-2\n", "٣-٧"])
def test_text_outside_the_notation_is_malformed(move):
    with pytest.raises(MalformedMove):
        board("chateau", "AS").play(move)


@pytest.mark.parametrize(
    ("game", "piles", "foundations", "safe"),
    [
        ("chateau", "KD | AS", "- - - -", "2-f"),
        ("chateau", "2S", "- - - AS", "1-f"),
        ("chateau", "3S", "- AD AH 2S", None),  # The 2 of clubs may yet need it.
        ("chateau", "3S", "AC AD AH 2S", "1-f"),
        ("chateau-double", "3S", "AC AC AD AD AH AH 2S AS", None),  # Its twin may need the place.
        ("chateau-double", "3S", "AC AC AD AD AH AH 2S 2S", "1-f"),
        ("german", "AS", None, None),
    ],
)
def test_only_cards_that_nothing_needs_are_safe_to_send_home(game, piles, foundations, safe):
    assert board(game, piles, foundations=foundations).safe_move() == safe
