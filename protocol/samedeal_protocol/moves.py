"""Move notation. Reading a move is apart from judging it: nothing here knows a board."""

import re
from functools import cache
from typing import Final, NamedTuple, TypeAlias

from samedeal_protocol.errors import MalformedMove, quoted

Move: TypeAlias = str

DRAW: Final = "draw"
REDEAL: Final = "redeal"
UNDO: Final = "undo"
WASTE: Final = "w"
FOUNDATION: Final = "f"

_TRANSFER = re.compile(r"(w|[1-9][0-9]?)-(f|[1-9][0-9]?)")

# One string for each move that the games here can have.
SPELLINGS: Final = {
    move: move
    for move in (
        DRAW,
        REDEAL,
        UNDO,
        *(f"{a}-{b}" for a in (WASTE, *range(1, 13)) for b in (FOUNDATION, *range(1, 13))),
    )
}


class Transfer(NamedTuple):
    """A move of one card, between piles indexed from 0."""

    source: int | None  # None is the waste.
    target: int | None  # None is the foundations.


@cache  # Bounded by the notation: errors are not cached.
def parse_transfer(move: Move) -> Transfer:
    """Read `3-7`, `3-f` or `w-7`. Raises MalformedMove for anything else."""
    match = _TRANSFER.fullmatch(move)
    if match is None:
        raise MalformedMove(
            f"{quoted(move)} is not a move: write 3-7, 3-f, w-7, draw, redeal or undo"
        )
    source, target = match.groups()
    return Transfer(
        None if source == WASTE else int(source) - 1,
        None if target == FOUNDATION else int(target) - 1,
    )


def check_notation(move: str) -> None:
    """Raise MalformedMove unless this could be a move in some game."""
    if move not in (DRAW, REDEAL, UNDO):
        parse_transfer(move)
