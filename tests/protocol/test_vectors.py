"""Whole games whose every position was judged by an independent engine."""

import pytest

from samedeal_protocol import GAMES, IllegalMove, Position, shuffle
from tests.support.boards import vectors


@pytest.mark.slow
@pytest.mark.parametrize("vector", vectors())
def test_every_position_agrees(vector):
    game = GAMES[vector["game"]]
    cards = shuffle(game, vector["seed"])
    assert " ".join(cards) == vector["cards"]
    piles = [str(n) for n in range(1, game.piles + 1)]
    every_move = {f"{a}-{b}" for a in ["w", *piles] for b in ["f", *piles]} | {"draw", "redeal"}

    position = Position(game, cards)
    for move, legal in zip([*vector["moves"], None], vector["legal"], strict=True):
        assert sorted(position.board.legal()) == legal.split()
        for other in every_move - set(legal.split()):
            with pytest.raises(IllegalMove):
                position.play(other)
        if move:
            position.play(move)

    assert [" ".join(pile) for pile in position.board.piles] == vector["piles"]
    assert (position.board.progress, position.board.won) == (vector["progress"], vector["won"])
