"""A player's game with the undone moves taken out, and the plan that it has been following."""

from collections.abc import Iterator, Sequence

from samedeal_protocol import Board, Card, Game, Move, Position
from samedeal_protocol.moves import UNDO

# A plan is never kept for longer than this many moves, which bounds the searches for one hint.
_LONGEST_PLAN = 256


class History:
    """An index here counts standing moves from 0. Raises Refused for a move that is not legal."""

    def __init__(self, game: Game, cards: Sequence[Card], moves: Sequence[Move]) -> None:
        self.game, self.cards = game, cards
        self.moves: list[Move] = []  # Those that still stand,
        self.numbers: list[int] = []  # and the number that each has among all that were made.
        position = Position(game, cards)
        for number, move in enumerate(moves, 1):
            position.play(move)
            if move == UNDO:
                del self.moves[-1], self.numbers[-1]
            else:
                self.moves.append(move)
                self.numbers.append(number)
        self.board = position.board

    def boards(self) -> Iterator[Board]:
        """The board before each standing move, and after the last. It is one changing object."""
        position = Position(self.game, self.cards)
        for move in self.moves:
            yield position.board
            position.play(move)
        yield position.board

    def before(self, index: int) -> Board:
        return next(board for n, board in enumerate(self.boards()) if n == index)

    def rest_of(self, plan: Sequence[Move], start: int) -> list[Move] | None:
        """What is left of a plan that was made at `start`, or None if the player has left it."""
        made = self.moves[start:]
        return list(plan[len(made) :]) if list(plan[: len(made)]) == made else None


def plan_starts(first: int, now: int) -> list[int]:
    """The indexes at which the plan for `now` may have been made, the oldest first.

    Plans made afresh after every move can undo each other for ever, and nothing is stored between
    hints. So a hint makes earlier plans again, and keeps to the oldest that the player has
    followed. Their distances from `first` are that of `now` with its low bits cleared. That needs
    few searches, and each plan is kept at least twice as long as the last, so one gets finished.
    """
    distance = now - first
    bits = range(_LONGEST_PLAN.bit_length())
    return sorted({first + (distance >> bit << bit) for bit in bits})
