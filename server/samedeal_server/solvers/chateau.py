"""Chateau in a form that is quick to search, and what makes one of its positions look good."""

from collections.abc import Container, Hashable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from samedeal_protocol import Board, Move
from samedeal_protocol.cards import RANK_OF, SUITS, Card
from samedeal_server.solvers.search import Search, best_first

# A card is one byte, four times its rank plus its suit, so the next of its suit is four more.
# A layout is the piles, bottom card first, and the card that each foundation needs next.
Layout: TypeAlias = tuple[tuple[bytes, ...], bytes]


class Weights(NamedTuple):
    """What a position costs. Whole numbers, so a player who must keep improving has to stop."""

    card: int  # Each card still on the piles. Above 0, so that only a win is free.
    pile: int  # Each pile that is not empty.
    blocker: int  # Each card above one of a lower rank,
    urgency: int  # and more for each rank by which the lowest of those is below a King.
    gap: int  # Each card that lies on one that it could not have been built on.
    footing: int  # Each rank by which the bottom card of a pile is below a King.
    crowding: int  # No part of the cost: see `best_first`.


class _PileCosts(dict[bytes, int]):
    """Each pile is priced once, as a move leaves all but two of them as they were."""

    def __init__(self, weights: Weights) -> None:
        super().__init__({b"": 0})
        self._weights = weights

    def __missing__(self, pile: bytes) -> int:
        weights = self._weights
        cost = self[pile[:-1]] + weights.card
        rank = pile[-1] >> 2
        if len(pile) == 1:
            cost += weights.pile + weights.footing * (13 - rank)
        else:
            lowest = min(pile) >> 2
            if rank > lowest:
                cost += weights.blocker + weights.urgency * (13 - lowest)
            if rank + 1 != pile[-2] >> 2:
                cost += weights.gap
        self[pile] = cost
        return cost


def search(layout: Layout, weights: Weights, budget: int, dead: Container[Hashable] = ()) -> Search:
    """Look for a win. The weights decide how soon one is found, never whether one exists."""
    pile_cost = _PileCosts(weights).__getitem__
    return best_first(
        layout,
        steps=steps,
        key=key,
        cost=lambda layout: sum(map(pile_cost, layout[0])),
        goal=0,
        budget=budget,
        crowding=weights.crowding,
        dead=dead,
    )


def layout_of(board: Board) -> Layout:
    homes = zip(board.foundations, board.game.foundations, strict=True)
    return (
        tuple(bytes(map(_code, pile)) for pile in board.piles),
        bytes(_code(top) + 4 if top else _code("A" + suit) for top, suit in homes),
    )


def key(layout: Layout) -> Hashable:
    """The order of the piles does not matter, and the foundations hold whatever they do not."""
    return b"\0".join(sorted(layout[0]))


def steps(layout: Layout) -> Iterator[tuple[Move, Layout]]:
    """The moves worth trying. If the position can be won, it can be won by one of these."""
    piles, needed = layout
    names = _move_names(len(piles))
    tops = [(source, pile[-1]) for source, pile in enumerate(piles) if pile]

    homeward = [(source, card) for source, card in tops if card in needed]
    for source, card in homeward:
        if _is_safe(card, needed):
            yield names[source][-1], _sent_home(layout, source)
            return
    for source, _ in homeward:
        yield names[source][-1], _sent_home(layout, source)

    takers: dict[int, list[int]] = {}
    for target, card in tops:
        takers.setdefault((card >> 2) - 1, []).append(target)
    # One empty pile is as good as another, and a lone card gains nothing by moving to one.
    space = [piles.index(b"")] if len(tops) < len(piles) else []
    for source, card in tops:
        pile = piles[source]
        targets = takers.get(card >> 2, [])
        for target in targets + space if len(pile) > 1 else targets:
            after = list(piles)
            after[source] = pile[:-1]
            after[target] += pile[-1:]
            yield names[source][target], (tuple(after), needed)


def _is_safe(card: int, needed: bytes) -> bool:
    """The rule of `Board.safe_move`: no card needs this one to lie on, nor its place at home."""
    return card >> 2 <= (min(needed) >> 2) + 1 and card - 4 not in needed


def _sent_home(layout: Layout, source: int) -> Layout:
    piles, needed = layout
    pile = piles[source]
    return (
        (*piles[:source], pile[:-1], *piles[source + 1 :]),
        needed.replace(pile[-1:], bytes([pile[-1] + 4]), 1),
    )


def _code(card: Card) -> int:
    return RANK_OF[card] * 4 + SUITS.index(card[1])


@cache
def _move_names(piles: int) -> list[list[Move]]:
    """By source and then target. The last target is the foundations."""
    numbers = range(1, piles + 1)
    return [[f"{source}-{target}" for target in (*numbers, "f")] for source in numbers]
