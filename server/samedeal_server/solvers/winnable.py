"""Making a deal that comes with a winning line."""

from typing import Final, NamedTuple

from samedeal_protocol import Game
from samedeal_protocol.deals import Deal, Grade, shuffled_deal
from samedeal_server.solvers.grades import grade_of
from samedeal_server.solvers.lines import wins
from samedeal_server.solvers.solver import solve
from samedeal_server.solvers.steering import steer

_LEANS: Final[dict[Grade, float]] = {"easy": 2.8, "medium": 2.5, "hard": 2.3}
_LESS_WITH_A_REDEAL: Final = 0.9  # There the waste grows, which adds to it: see `steering`.
# A fresh shuffle is cheaper than a long search, and a deal that needs one is seldom easy.
_BUDGETS: Final[dict[Grade, int]] = {"easy": 4_000, "medium": 10_000, "hard": 20_000}


class GradedDeal(NamedTuple):
    deal: Deal
    grade: Grade


def winnable_deal(game: Game, seed: str, aim: Grade) -> GradedDeal | None:
    """One attempt at a winnable deal from this secret seed, or None if it came to nothing.

    `aim` makes that grade likelier. The grade that comes back is measured, and may be another.
    """
    lean = _LEANS[aim] - _LESS_WITH_A_REDEAL * game.redeals
    deal = steer(game, seed, lean) if game.stock else _solved(game, seed, _BUDGETS[aim])
    if deal is None:
        return None
    if not wins(game, deal.cards, deal.proof or ()):
        raise AssertionError(f"The rules refuse the line that was found for a deal of {game.name}")
    return GradedDeal(deal, grade_of(game, deal.cards))


def _solved(game: Game, seed: str, budget: int) -> Deal | None:
    shuffled = shuffled_deal(game, seed)
    found = solve(game, shuffled.cards, budget)
    if found.verdict != "won":
        return None
    return Deal("winnable", shuffled.seed, shuffled.cards, found.moves)
