"""The replies to `hint` and `review`."""

from msgspec import Struct

from samedeal_protocol.moves import Move


class Hint(Struct, frozen=True):
    move: Move | None  # None if there is nothing useful left to do.
    reason: str


class Moment(Struct, frozen=True):
    """A move that cost the player something, and a better one from the same position."""

    move_number: int  # From 1, as the player made them, undos included.
    move: Move
    better: Move
    reason: str
    cost: float = 0.0  # In cards. In German it is an estimate, and for an undone move it is 0.


class Review(Struct, frozen=True):
    moments: list[Moment]  # The worst first.
    line: list[Move] | None  # It wins the deal from its start. None if no win is known.
    player: str | None = None  # The id of the player whose game it is.
    summary: str = ""  # A sentence on the whole game, which also says why there are no moments.
