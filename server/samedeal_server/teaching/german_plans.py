"""How hints and reviews play German. All of it works from the face-up cards alone."""

from collections.abc import Callable, Container, Hashable
from math import inf
from typing import NamedTuple

from samedeal_protocol import Board, Move
from samedeal_protocol.moves import DRAW, REDEAL
from samedeal_server.solvers import german
from samedeal_server.solvers.players import Planner
from samedeal_server.solvers.search import best_first

# Deals lean towards the dealer's own player, so this one must not share its settings.
COACH = Planner(positions=120, space=1.55, variety=0.35, fade=17)
# With nothing left to draw, looking further is all that can help.
LAST_POSITIONS = 20_000


class Arrangement(NamedTuple):
    moves: list[Move]
    layout: german.Layout  # After them.
    cost: float  # About the number of cards that this layout is worse than an empty waste.


def cards_to_come(board: Board) -> int:
    return board.stock + (len(board.waste) if board.redeals else 0)


def taste(to_come: int) -> Callable[[german.Layout], float]:
    share = min(1.0, to_come / COACH.fade)
    return german.taste(COACH.space * share, COACH.variety * share)


def arrange(
    layout: german.Layout, to_come: int, budget: int, avoid: Container[Hashable] = ()
) -> Arrangement:
    """The best that can be done with the piles and the waste before the next draw."""
    cost = taste(to_come)
    moves = best_first(
        layout,
        steps=german.steps,
        key=german.key,
        cost=cost,
        goal=-inf if to_come else 0,
        budget=budget,
        dead=avoid,
    ).moves
    for move in moves:
        layout = next(after for step, after in german.steps(layout) if step == move)
    return Arrangement(moves, layout, cost(layout))


def with_turn(board: Board, found: Arrangement) -> list[Move]:
    """The moves, and then the draw or redeal if there is one."""
    if board.stock:
        return [*found.moves, DRAW]
    if board.redeals and german.waste_size(found.layout):
        return [*found.moves, REDEAL]
    return found.moves
