"""Hints, analyses and reviews."""

from typing import Literal

from msgspec import Struct

from samedeal_protocol.messages.base import BaseRequest
from samedeal_protocol.moves import Move


class Hint(Struct, frozen=True):
    move: Move | None  # None if there is nothing useful left to do.
    reason: str


class Analysis(Struct, frozen=True):
    """Moves are numbered from 1 as the player made them, undos included.

    - `won`: the player won.
    - `winnable`: the last position could still be won.
    - `mistake`: the game could be won before `move`, and not after it.
    - `unwinnable`: the deal never could be won.
    - `unknown`: the budget ran out. The line starts as late in the game as a win was found.
    """

    finding: Literal["won", "winnable", "mistake", "unwinnable", "unknown"]
    move_number: int | None = None  # Of the mistake,
    move: Move | None = None  # and its text.
    line: tuple[Move, ...] = ()  # A win, played after the first `line_from - 1` moves.
    line_from: int | None = None
    player: str | None = None  # The id of the player whose game it is.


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


class GetHint(BaseRequest[Hint], frozen=True, tag="hint"):
    """For a practice game, after the moves sent so far. Later requests do not wait for it."""

    race: str


class Analyse(BaseRequest[Analysis], frozen=True):
    """Its reply can take seconds, and later requests do not wait for it."""

    race: str
    player: str | None = None  # The caller, by default.


class GetReview(BaseRequest[Review], frozen=True, tag="review"):
    """As with `analyse`, later requests do not wait for its reply."""

    race: str
    player: str | None = None
