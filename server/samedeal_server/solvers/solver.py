"""Whether a deal can be won, by someone who sees every card."""

from collections.abc import Sequence
from typing import Final

from samedeal_protocol import Card, Game, Position
from samedeal_server.solvers import beam, chateau
from samedeal_server.solvers.lines import shorten
from samedeal_server.solvers.search import Solution

DEFAULT_BUDGET: Final = 200_000

# Unrelated numbers, so that two positions seldom cost the same unless they are alike.
SOLVER_WEIGHTS: Final = chateau.Weights(
    card=101, pile=683, blocker=211, urgency=97, gap=179, footing=23, crowding=800
)


def solve(game: Game, cards: Sequence[Card], budget: int = DEFAULT_BUDGET) -> Solution:
    """Search up to `budget` positions for a win. Raises ValueError unless the cards are a deal."""
    check_deal(game, cards)
    board = Position(game, cards).board
    if game.stock:
        found = beam.search(board, cards[game.dealt :], budget)
        return Solution(found.verdict, tuple(shorten(found.moves)), found.positions)
    verdict, moves, seen = chateau.search(chateau.layout_of(board), SOLVER_WEIGHTS, budget)
    return Solution(verdict, tuple(shorten(moves)) if verdict == "won" else (), len(seen))


def check_deal(game: Game, cards: Sequence[Card]) -> None:
    if sorted(cards) != sorted(game.pack):
        raise ValueError(f"These are not the {len(game.pack)} cards of {game.title}")
