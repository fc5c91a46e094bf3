"""A player's way through the lessons, on the full screen or in lines."""

from collections.abc import Callable, Sequence

from samedeal_protocol import IllegalMove, Move
from samedeal_protocol.lessons import Lesson, Verdict, judge
from samedeal_protocol.moves import UNDO


class Course:
    def __init__(
        self, lessons: Sequence[Lesson], done: set[str], remember: Callable[[set[str]], None]
    ) -> None:
        """`done` has the ids of the lessons that were solved. It begins at the first other one."""
        self.lessons = lessons
        self.done = done
        self._remember = remember
        self.turn_to(next((n for n, each in enumerate(lessons) if each.id not in done), 0))

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.index]

    @property
    def heading(self) -> str:
        return f"Lesson {self.index + 1} of {len(self.lessons)}: {self.lesson.title}"

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lessons) - 1

    @property
    def verdict(self) -> Verdict:
        return judge(self.lesson, self.board, self._moves)

    @property
    def used(self) -> int:
        """How many moves count against the par."""
        return len(self._moves) - 2 * self._moves.count(UNDO)

    def turn_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.lessons) - 1))
        self.retry()

    def retry(self) -> None:
        self.board = self.lesson.start()
        self._moves: list[Move] = []

    def play(self, move: Move, *, shown: bool = False) -> None:
        """A lesson whose last move is `shown` to the player is not done yet. Raises Refused."""
        status = self.verdict.status
        if status == "won":
            raise IllegalMove("You have met the goal: go on to the next lesson, or retry this one")
        if status == "failed" and move != UNDO:
            way = "undo, or retry" if self.board.trail else "retry"
            raise IllegalMove(f"The goal is out of reach from here: {way}")
        self.lesson.play(self.board, move)
        self._moves.append(move)
        if self.verdict.status == "won" and not shown:
            self.done.add(self.lesson.id)
            self._remember(self.done)
