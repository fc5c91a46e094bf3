"""Best-first search, which every solver and player here runs with its own moves and taste."""

from collections.abc import Callable, Collection, Container, Hashable, Iterable, Mapping
from heapq import heappop, heappush
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from samedeal_protocol import Move

Verdict: TypeAlias = Literal["won", "lost", "unknown"]

Layout = TypeVar("Layout")

# For each position reached: the position before it and the move between. None at a start.
Tree: TypeAlias = Mapping[Hashable, tuple[Hashable, Move] | None]


class Solution(Struct, frozen=True):
    """`lost` is proved, and `unknown` means that the budget ran out."""

    verdict: Verdict
    moves: tuple[Move, ...]  # A winning line. Empty unless the verdict is `won`.
    positions: int  # How many were searched.


class Search(NamedTuple):
    """How a search ended. `lost` means that it saw every position, and none met the goal."""

    verdict: Verdict
    moves: list[Move]  # To the cheapest position seen. Empty if none beat the start.
    seen: Collection[Hashable]


def best_first(
    start: Layout,
    *,
    steps: Callable[[Layout], Iterable[tuple[Move, Layout]]],
    key: Callable[[Layout], Hashable],
    cost: Callable[[Layout], float],
    goal: float,
    budget: int,
    crowding: float = 0,
    dead: Container[Hashable] = (),
) -> Search:
    """Look for a position that costs `goal` or less, always going on from the cheapest so far.

    Positions with one `key` are the same. At most `budget` are stored, the start among them, which
    bounds both time and memory. Those in `dead` are known not to lead to the goal.

    Most moves only shuffle cards without changing the cost, and a search can drown in them. So a
    position waits as if it cost `crowding` more for each earlier one of the very same cost.
    """
    best, lowest = key(start), cost(start)
    tree: dict[Hashable, tuple[Hashable, Move] | None] = {best: None}
    if lowest <= goal:
        return Search("won", [], tree)
    # The older of two equal positions goes first, which keeps lines short.
    frontier = [(lowest, 0, best, start)]
    crowds: dict[float, int] = {}
    while frontier:
        _, _, parent, layout = heappop(frontier)
        for move, child in steps(layout):
            name = key(child)
            if name in tree or name in dead:
                continue
            if len(tree) >= budget:
                return Search("unknown", line_to(best, tree), tree)
            tree[name] = (parent, move)
            price = cost(child)
            if price < lowest:
                best, lowest = name, price
                if price <= goal:
                    return Search("won", line_to(best, tree), tree)
            crowd = crowds[price] = crowds.get(price, -1) + 1
            heappush(frontier, (price + crowding * crowd, len(tree), name, child))
    return Search("lost", line_to(best, tree), tree)


def line_to(name: Hashable, tree: Tree) -> list[Move]:
    """The moves by which a search reached this position."""
    moves = []
    while link := tree[name]:
        name, move = link
        moves.append(move)
    return moves[::-1]
