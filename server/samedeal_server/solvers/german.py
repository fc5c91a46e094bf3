"""German in a form that is quick to search. Suits play no part, so a card is only a rank."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final, TypeAlias

from samedeal_protocol import Board, Card, Game, Move
from samedeal_protocol.cards import RANK_OF

PILES: Final = 8
_RANKS: Final = 13  # Also the most that a pile holds.

# A byte for each pile, and then the rank of each waste card from the bottom up. A pile is a run,
# so its top rank and its size say everything: the byte is `top * 14 + size`, or 0 if it is empty.
Layout: TypeAlias = bytes


def _pile(top: int, size: int) -> int:
    return top % _RANKS * (_RANKS + 1) + size if size else 0


_PARTS = [divmod(code, _RANKS + 1) for code in range(_RANKS * (_RANKS + 1))]
_TOP = [top for top, _ in _PARTS]
_GROWN = [_pile(top + 1, size + 1) for top, size in _PARTS]
_SHRUNK = [_pile(top - 1, size - 1) if size else 0 for top, size in _PARTS]
_STARTED = [_pile(rank, 1) for rank in range(_RANKS)]

# For `bytes.translate`: the rank that each pile wants next, or NOTHING if it is empty or full.
NOTHING: Final = _RANKS
_WANTS = bytes((top + 1) % _RANKS if 0 < size < _RANKS else NOTHING for top, size in _PARTS).ljust(
    256, bytes([NOTHING])
)
_CLOSED = bytes(code for code, rank in enumerate(_WANTS) if rank == NOTHING)

_NUMBERS = range(1, PILES + 1)
_FROM_WASTE = [f"w-{target}" for target in _NUMBERS]
_FROM_PILE = [[f"{source}-{target}" for target in _NUMBERS] for source in _NUMBERS]


def ranks_of(game: Game, cards: Iterable[Card]) -> bytes:
    """Ranks from 0 to 12, mirrored in the games that build down, so that every game builds up."""
    return bytes([RANK_OF[card] * game.step % _RANKS for card in cards])


def layout_of(board: Board) -> Layout:
    step = board.game.step
    piles = [_pile(RANK_OF[pile[-1]] * step, len(pile)) if pile else 0 for pile in board.piles]
    return bytes(piles) + ranks_of(board.game, board.waste)


def key(layout: Layout) -> bytes:
    """The order of the piles does not matter."""
    return bytes(sorted(layout[:PILES])) + layout[PILES:]


def waste_size(layout: Layout) -> int:
    return len(layout) - PILES


def spaces(layout: Layout) -> int:
    return layout.count(0, 0, PILES)


def wanted(layout: Layout) -> bytes:
    """The rank that each pile would take next, or NOTHING."""
    return layout[:PILES].translate(_WANTS)


def taste(space: float, variety: float) -> Callable[[Layout], float]:
    """A cost: the size of the waste, less so much for each space and each rank that is wanted."""

    def cost(layout: Layout) -> float:
        piles = layout[:PILES]
        ranks = len(set(piles.translate(_WANTS, _CLOSED)))
        return len(layout) - PILES - (space * piles.count(0) + variety * ranks)

    return cost


def steps(layout: Layout) -> Iterator[tuple[Move, Layout]]:
    """Every move of a card, but for those that only put the piles in another order."""
    piles = layout[:PILES]
    wants, space = piles.translate(_WANTS), piles.find(0)

    if len(layout) > PILES and (space >= 0 or layout[-1] in wants):
        after = bytearray(layout[:-1])
        for target, pile in _landings(layout, wants, space, layout[-1]):
            after[target] = pile
            yield _FROM_WASTE[target], bytes(after)
            after[target] = piles[target]

    after = bytearray(layout)
    for source, code in enumerate(piles):
        if code and ((space >= 0 and _SHRUNK[code]) or _TOP[code] in wants):
            after[source] = left = _SHRUNK[code]
            for target, pile in _landings(layout, wants, space if left else -1, _TOP[code]):
                after[target] = pile
                yield _FROM_PILE[source][target], bytes(after)
                after[target] = piles[target]
            after[source] = code


def _landings(layout: Layout, wants: bytes, space: int, rank: int) -> list[tuple[int, int]]:
    """Each pile that takes this rank, and what it would become."""
    landings = []
    target = wants.find(rank)
    while target >= 0:
        landings.append((target, _GROWN[layout[target]]))
        target = wants.find(rank, target + 1)
    if space >= 0:
        landings.append((space, _STARTED[rank]))
    return landings
