"""Lessons: small positions that a client plays by itself, and the judge of a try at one."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from samedeal_protocol.board import Board
from samedeal_protocol.cards import Card
from samedeal_protocol.games import GAMES
from samedeal_protocol.moves import DRAW, UNDO, Move


class LessonBoard(Struct, frozen=True, forbid_unknown_fields=True):
    """The cards of a `board` event. A lesson uses only part of the pack, and no card twice."""

    piles: list[list[Card]]
    foundations: list[Card | None] = []
    waste: list[Card] = []
    stock: int = 0
    redeals: int = 0


class Failure(Struct, frozen=True, forbid_unknown_fields=True):
    """Positions from which the goal cannot be reached.

    `when` says what each of some cards lies on: another card, `space` at the bottom of a pile,
    `waste` at the bottom of the waste, or `foundation` once it has gone home.
    """

    when: dict[Card, str]
    reason: str


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    game: str
    title: str
    text: str
    goal: str
    target: int  # The board's `progress` that meets the goal. In German it is not for showing.
    par: int  # The fewest moves that do.
    solution: list[Move]
    tip: str  # For a player who has used up the par.
    moral: str  # For one who has met the goal.
    board: LessonBoard
    draws: list[Card] = []  # The stock, with the next card first.
    failures: list[Failure] = []

    def start(self) -> Board:
        return Board(GAMES[self.game], *msgspec.structs.astuple(self.board)).copy()

    def play(self, board: Board, move: Move) -> None:
        """Make a move as `Board.play` does, with this lesson's stock."""
        board.play(move, self.draws[-board.stock] if move == DRAW and board.stock else None)


class Verdict(NamedTuple):
    """After `over_par` the player may play on. After `failed` they must undo or start again."""

    status: Literal["playing", "won", "failed", "over_par"]
    text: str


@cache
def lessons() -> tuple[Lesson, ...]:
    """Every lesson, in the order in which they are best taken."""
    data = files(__package__).joinpath("lessons.json").read_bytes()
    return msgspec.json.decode(data, type=tuple[Lesson, ...])


def judge(lesson: Lesson, board: Board, moves: Sequence[Move]) -> Verdict:
    """How a try stands after these moves. One that was undone does not count against the par."""
    used = len(moves) - 2 * moves.count(UNDO)
    if board.progress >= lesson.target:
        return Verdict("won", f"Done in {used} moves, and par is {lesson.par}. {lesson.moral}")
    lies_on = dict(zip(board.waste, ["waste", *board.waste], strict=False))
    for pile in board.piles:
        lies_on.update(zip(pile, ["space", *pile], strict=False))
    for failure in lesson.failures:
        if all(lies_on.get(card, "foundation") == on for card, on in failure.when.items()):
            return Verdict("failed", failure.reason)
    if used >= lesson.par:
        return Verdict("over_par", f"It can be done in {lesson.par} moves. {lesson.tip}")
    return Verdict("playing", "")
