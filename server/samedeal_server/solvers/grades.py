"""How hard a winnable deal is: which of a fixed panel of players win it."""

from collections.abc import Sequence
from typing import Final

from samedeal_protocol import Card, Game
from samedeal_protocol.deals import Grade
from samedeal_server.solvers.chateau import Weights
from samedeal_server.solvers.players import Climber, Planner, Player, score

GRADES: Final[tuple[Grade, ...]] = ("easy", "medium", "hard")
DEFAULT_GRADE: Final[Grade] = "medium"

GERMAN_PANEL: Final[tuple[Player, ...]] = (
    Planner(positions=20, space=1.2, variety=0.25, fade=12),
    Planner(positions=45, space=1.5, variety=0.35, fade=16),
    Planner(positions=90, space=1.9, variety=0.2, fade=25),
)
_TASTE = Weights(card=9, pile=23, blocker=13, urgency=2, gap=5, footing=0, crowding=12)
CHATEAU_PANEL: Final[tuple[Player, ...]] = tuple(Climber(n, _TASTE) for n in (14, 50, 160))


def grade_of(game: Game, cards: Sequence[Card]) -> Grade:
    """Easy if the whole panel wins this deal, hard if none of it does, and otherwise medium."""
    panel = GERMAN_PANEL if game.stock else CHATEAU_PANEL
    wins = (score(judge, game, cards) == game.goal for judge in panel)
    first = next(wins)
    if any(won != first for won in wins):
        return "medium"
    return "easy" if first else "hard"
