"""A bot as one function, which `Race.play` and `samedeal bench` both take."""

from collections.abc import Callable, Sequence
from reprlib import repr as brief
from typing import TypeAlias

from samedeal_protocol.board import Board
from samedeal_protocol.errors import MalformedMove
from samedeal_protocol.moves import Move

# It returns the next move, or a list of the next few. None or an empty list stops the game.
Strategy: TypeAlias = Callable[[Board], Move | Sequence[Move] | None]


def moves_in(answer: object) -> list[Move]:
    """What a strategy has returned, as a list. Raises MalformedMove if that is not moves."""
    moves = [] if answer is None else answer if isinstance(answer, list | tuple) else [answer]
    if not all(isinstance(move, str) for move in moves):
        raise MalformedMove(f"{brief(answer)} is not a move, a list of moves or None")
    return list(map(str, moves))
