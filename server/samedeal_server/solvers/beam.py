"""The German solver that sees the stock. No player does, so its wins are no promise to one."""

from collections.abc import Hashable, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from samedeal_protocol import Board, Card, Move
from samedeal_protocol.moves import DRAW, REDEAL
from samedeal_server.solvers import german
from samedeal_server.solvers.search import Solution, line_to

# What the next cards of the stock are worth when a pile wants them, and what an empty pile is.
_AHEAD = (0.7, 0.5, 0.4, 0.3, 0.2, 0.1)
_SPACE = 2.0
_VARIETY = 0.3
_FADE = 12

# A first sweep this narrow wins a kind deal at a fraction of the budget.
_NARROW = 100
_SECOND_PASS = 30  # The draws that a redeal is expected to add, for sharing out the budget.


class _State(NamedTuple):
    layout: german.Layout
    stock: bytes  # The next card first.
    redeals: int


def search(board: Board, stock: Sequence[Card], budget: int) -> Solution:
    """Sweep through the stock, keeping the best positions at each draw, until the budget is spent.

    The game is lost only if a sweep never had to leave a position out.
    """
    start = _State(german.layout_of(board), german.ranks_of(board.game, stock), board.redeals)
    draws = len(stock) + 1 + _SECOND_PASS * board.redeals
    spent, width = 0, max(1, min(_NARROW, budget // draws))
    while spent < budget:
        sweep = _sweep(start, width, budget - spent)
        spent += sweep.positions
        if sweep.verdict != "unknown":
            return Solution(sweep.verdict, sweep.moves, spent)
        width = max(2 * width, (budget - spent) // draws)
    return Solution("unknown", (), spent)


def _sweep(start: _State, width: int, budget: int) -> Solution:
    """Store up to `width` positions between one draw and the next, and carry on with the best."""
    tree: dict[Hashable, tuple[Hashable, Move] | None] = {}
    arrivals: list[tuple[_State, tuple[Hashable, Move] | None]] = [(start, None)]
    complete = True
    while arrivals:
        limit = min(len(tree) + width, budget)
        frontier = [(_cost(state), n, state, link) for n, (state, link) in enumerate(arrivals)]
        heapify(frontier)
        count = len(frontier)
        arrivals = []
        while frontier:
            _, _, state, link = heappop(frontier)
            name = _key(state)
            if name in tree:
                continue
            if len(tree) >= limit:
                complete = False
                break
            tree[name] = link
            if not state.stock and not german.waste_size(state.layout):
                return Solution("won", tuple(line_to(name, tree)), len(tree))
            if turned := _turn(state):
                arrivals.append((turned[1], (name, turned[0])))
            for move, layout in german.steps(state.layout):
                child = _State(layout, state.stock, state.redeals)
                count += 1
                heappush(frontier, (_cost(child), count, child, (name, move)))
    return Solution("lost" if complete else "unknown", (), len(tree))


def _key(state: _State) -> Hashable:
    return german.key(state.layout), state.stock, state.redeals


def _turn(state: _State) -> tuple[Move, _State] | None:
    layout, stock, redeals = state
    if stock:
        return DRAW, _State(layout + stock[:1], stock[1:], redeals)
    if redeals:
        return REDEAL, _State(layout[: german.PILES], layout[german.PILES :], redeals - 1)
    return None


def _cost(state: _State) -> float:
    layout, stock, redeals = state
    wanted = {german.NOTHING, *german.wanted(layout)}
    waste = german.waste_size(layout)
    room = _SPACE * german.spaces(layout) + _VARIETY * len(wanted)
    ready = sum(worth for worth, rank in zip(_AHEAD, stock, strict=False) if rank in wanted)
    return waste + len(stock) - room * min(1.0, (len(stock) + waste * redeals) / _FADE) - ready
