"""The proof that a German player has nothing more to gain."""

from typing import Final

from samedeal_protocol import Board
from samedeal_server.solvers import german
from samedeal_server.solvers.search import best_first

DEAD_END_BUDGET: Final = 20_000


def is_dead_end(board: Board, score: int, budget: int = DEAD_END_BUDGET) -> bool:
    """Whether it is proved that no card is left to draw and no moves can get above `score`.

    False if `budget` positions do not settle it, for a game that was won, and for Chateau.
    """
    game = board.game
    if not game.stock or board.stock or board.redeals or board.won or score >= game.goal:
        return False
    outcome = best_first(
        german.layout_of(board),
        steps=german.steps,
        key=german.key,
        cost=german.waste_size,
        goal=game.goal - score - 1,
        budget=budget,
    )
    return outcome.verdict == "lost"
