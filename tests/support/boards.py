"""Boards drawn as text, and games played by a seeded random player."""

import json
import random
from pathlib import Path

import pytest

from samedeal_protocol import GAMES, Board

ROOT = Path(__file__).parents[2]
VECTORS = ROOT / "tests/vectors/games.jsonl"


def board(game, piles, *, foundations=None, waste="", stock=0, redeals=0):
    """A board from `"7D 8S | 9C"`. Piles that are not drawn are empty."""
    game = GAMES[game]
    drawn = [pile.split() for pile in piles.split("|")]
    tops = (foundations or "- " * len(game.foundations)).split()
    return Board(
        game,
        piles=drawn + [[] for _ in range(game.piles - len(drawn))],
        foundations=[None if top == "-" else top for top in tops],
        waste=waste.split(),
        stock=stock,
        redeals=redeals,
    )


def random_moves(seat, seed, count):
    """Up to `count` legal moves, undo included. The caller plays each before taking the next."""
    chance = random.Random(seed)
    for _ in range(count):
        if not seat.playing:
            return
        legal = seat.board.legal() + ["undo"] * seat.can_undo
        # Without a lean towards the stock, few games would get as far as a redeal.
        yield chance.choice(legal + [move for move in legal if move in ("draw", "redeal")] * 3)


def vectors():
    games = [json.loads(line) for line in VECTORS.read_text("utf-8").splitlines()]
    return [pytest.param(game, id=f"{game['game']}-{n}") for n, game in enumerate(games)]
