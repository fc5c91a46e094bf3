"""Winning lines: checking one against the real rules, and taking the detours out of it."""

from collections.abc import Sequence

from samedeal_protocol import Card, Game, Move, Refused
from samedeal_protocol.moves import DRAW, FOUNDATION, REDEAL, WASTE
from samedeal_protocol.seat import Seat


def wins(game: Game, cards: Sequence[Card], line: Sequence[Move]) -> bool:
    """Whether a seat with no undo accepts every move, and has won after the last."""
    seat = Seat(game, cards, undo=False)
    try:
        for move in line:
            seat.play(move, 0)
    except Refused:
        return False
    return seat.status == "won"


def shorten(line: Sequence[Move]) -> list[Move]:
    """A line to the same position, in which no card rests on a pile that it could have skipped.

    The line is legal and has no `undo`. Whether a move is legal depends only on its two ends, so
    this needs no board.
    """
    hops = [(WASTE, move) if move in (DRAW, REDEAL) else _ends(move) for move in line]
    size = None
    while size != len(hops):
        size = len(hops)
        for first in reversed(range(size)):
            if first < len(hops):
                _join(hops, first)
    return [target if target in (DRAW, REDEAL) else f"{source}-{target}" for source, target in hops]


def _ends(move: Move) -> tuple[str, str]:
    source, target = move.split("-")
    return source, target


def _join(hops: list[tuple[str, str]], first: int) -> None:
    """Make one move of this one and the next move of the same card, if nothing is in the way."""
    source, rest = hops[first]
    if rest in (FOUNDATION, DRAW, REDEAL):
        return
    touched: set[str] = set()
    for second in range(first + 1, len(hops)):
        start, target = hops[second]
        if target == rest:
            return  # Another card needs this one to lie on.
        if start == rest:
            break
        touched.update(hops[second])
    else:
        return
    if source not in touched:  # The card can wait where it was.
        if source == target:
            del hops[second]
        else:
            hops[second] = (source, target)
        del hops[first]
    elif target not in touched:  # It can go straight to where it ends up.
        hops[first] = (source, target)
        del hops[second]
