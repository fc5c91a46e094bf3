"""Which part of a review the player is looking at, and what each key does about it."""

import time

from samedeal_client.terminal.text import advice
from samedeal_protocol import Board, Move, Record
from samedeal_protocol.messages.teaching import Moment, Review

_SHOWN_MOVE_S = 0.75
_STEPS = {"right": 1, "down": 1, "tab": 1, "left": -1, "up": -1, "shift+tab": -1}


class ReviewControls:
    def __init__(self, record: Record, review: Review, *, can_retry: bool = True) -> None:
        self.record = record
        self.review = review
        self.can_retry = can_retry
        self.seat = advice.seat_in(record, review)
        self.boards = advice.boards(record, [move for _, move in self.seat.moves])
        self.line = review.line or []
        self.winning_boards = advice.boards(record, self.line)
        self.chosen = 0  # Which of the moments.
        self.shown: int | None = None  # While the win is shown: how many of its moves are made.
        self.paused = False
        self.closed = False
        self.retry_from: int | None = None  # The move that the player has asked to try again.
        self._next_shown_at = 0.0

    @property
    def moment(self) -> Moment | None:
        moments = self.review.moments
        return moments[self.chosen] if moments and self.shown is None else None

    @property
    def board(self) -> Board:
        if self.shown is not None:
            return self.winning_boards[self.shown]
        return self.boards[self.moment.move_number - 1 if self.moment else -1]

    @property
    def pointed(self) -> Move | None:
        if self.shown is not None:
            return self.line[self.shown] if self.shown < len(self.line) else None
        return self.moment.better if self.moment else None

    def press(self, key: str) -> None:
        moments = self.review.moments
        if key in map(str, range(1, len(moments) + 1)):
            self.chosen, self.shown = int(key) - 1, None
        elif self.shown is not None:
            self._press_in_the_win(self.shown, key)
        elif key in ("q", "escape"):
            self.closed = True
        elif key in _STEPS and moments:
            self.chosen = (self.chosen + _STEPS[key]) % len(moments)
        elif key == "w" and self.line:
            self.shown, self.paused = 0, False
            self._next_shown_at = time.monotonic() + 2 * _SHOWN_MOVE_S
        elif key == "enter" and self.can_retry:
            self.retry_from = self.moment.move_number if self.moment else 1

    def tick(self) -> bool:
        """Returns whether the screen has changed."""
        if self.shown is None or self.paused or time.monotonic() < self._next_shown_at:
            return False
        self.shown, self._next_shown_at = self.shown + 1, time.monotonic() + _SHOWN_MOVE_S
        self.paused = self.shown == len(self.line)
        return True

    def _press_in_the_win(self, shown: int, key: str) -> None:
        end = len(self.line)
        if key in ("q", "escape", "w"):
            self.shown = None
        elif key == " ":
            self.shown, self.paused = shown % end, not self.paused
        elif step := (_STEPS | {"home": -end, "end": end}).get(key):
            self.shown, self.paused = max(0, min(shown + step, end)), True
