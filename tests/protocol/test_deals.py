"""A seed gives the same deal in every release: these values must never be edited."""

import pytest

from samedeal_protocol import GAMES, Position, commitment, shuffle

CASTLE_193 = (
    "4C 6C TD KC 9D 7S QD 6H 5H 7D 5S AH KS 2S 9H TS AS AC QH 4H 4S 9C 8S 8D 5C 6D "
    "QC JD AD TC JC 9S KD 7H 5D JH 3H 6S 4D 8C TH 2H QS 3D JS 7C KH 8H 2C 3S 3C 2D"
)


def test_a_known_seed_gives_its_known_cards():
    assert " ".join(shuffle(GAMES["chateau"], "castle-193")) == CASTLE_193


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        ("german", "67e40217bbafb3ccd368035837b430fd4609db1a6f0aca7ed5a027cdf194633e"),
        ("chateau", "f04a7954a2b5ef8dfd49d50a5a144ea43a75e6dde4dd528ae587e75fc00750ef"),
        ("chateau-double", "a170d12723d5ba4a3af1703c5dc1739c657ffa965d8181b00507860e64cf6bad"),
    ],
)
def test_a_known_seed_gives_its_known_commitment(game, digest):
    assert commitment(GAMES[game], "1", shuffle(GAMES[game], "1")) == digest


def test_composed_and_decomposed_seeds_are_one_seed():
    game = GAMES["german"]
    cards = shuffle(game, "Zo\u00eb")
    assert shuffle(game, "Zoe\u0308") == cards
    assert commitment(game, "Zoe\u0308", cards) == commitment(game, "Zo\u00eb", cards)


@pytest.mark.parametrize(
    ("game", "piles", "stock", "progress"),
    [
        ("german", [1] * 8, 96, 8),
        ("chateau", [5] * 4 + [4] * 8, 0, 0),
        ("chateau-double", [8] * 12, 0, 8),
    ],
)
def test_the_layout(game, piles, stock, progress):
    board = Position(GAMES[game], shuffle(GAMES[game], "1")).board
    assert ([len(p) for p in board.piles], board.stock, board.progress) == (piles, stock, progress)
