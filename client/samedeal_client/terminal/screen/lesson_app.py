"""The lessons on the full screen."""

import time

from samedeal_client import Refused
from samedeal_client.terminal.moves.course import Course
from samedeal_client.terminal.screen.canvas_app import CanvasApp
from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.drawing.key_line import Hint, card_keys, draw_hints
from samedeal_client.terminal.screen.drawing.table import draw_board
from samedeal_client.terminal.screen.hand import ALIASES, touch
from samedeal_client.terminal.text import advice, wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol import Move

_SHOWN_MOVE_S = 1.6
_NEWS_ROWS = 3
_STYLES = {"won": palette.GOOD, "failed": palette.BAD, "over_par": palette.ACCENT}


class LessonApp(CanvasApp[bool]):
    """Its result is true if it was closed, and None if it was interrupted."""

    def __init__(
        self, course: Course, charset: Charset, shown_move_s: float = _SHOWN_MOVE_S
    ) -> None:
        super().__init__(None, course.lesson.game, charset)
        self._shown_move_s = shown_move_s
        self.course = course
        self._picked: str | None = None
        self._problem = ""
        self._to_show: list[Move] | None = None  # What is left of the solution, while it is shown.
        self._next_shown_at = 0.0

    def take_key(self, key: str) -> None:
        course, key = self.course, ALIASES.get(key, key)
        if key.startswith("drop ") and not self._picked:
            return
        key, picked, showing = key.removeprefix("drop "), self._picked, self._to_show is not None
        self._picked, self._problem, self._to_show = None, "", None
        solved = course.verdict.status == "won" and not showing
        onward = key in ("n", "right") or (key == "enter" and solved)
        if key == "q" or (onward and course.is_last and key != "right"):
            self.exit(True)
        elif onward or key in ("p", "left"):
            course.turn_to(course.index + (1 if onward else -1))
        elif key.startswith("lesson "):
            course.turn_to(int(key.removeprefix("lesson ")))
        elif key == "s":
            course.retry()
            self._to_show = list(course.lesson.solution)
            self._next_shown_at = time.monotonic() + self._shown_move_s
        elif key == "r" or showing or (key == "enter" and course.verdict.status == "failed"):
            course.retry()
        else:
            self._picked, move, self._problem = touch(course.board, picked, key)
            try:
                if move:
                    course.play(move)
            except Refused as refusal:
                self._problem = str(refusal)

    def tick(self) -> None:
        if self._to_show and time.monotonic() >= self._next_shown_at:
            self.course.play(self._to_show.pop(0), shown=True)
            self._next_shown_at = time.monotonic() + self._shown_move_s
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        course, lesson, foot = self.course, self.course.lesson, canvas.height - 1 - _NEWS_ROWS
        self._heading(canvas)
        y = canvas.paragraph(range(2, 6), lesson.text)
        y = canvas.paragraph(range(y, y + 2), f"Goal: {lesson.goal}", palette.ACCENT)
        canvas.put(1, y, f"Par {lesson.par} · {wording.moves(course.used)} made", palette.QUIET)
        pointed = self._to_show[0] if self._to_show else None
        draw_board(
            canvas,
            course.board,
            picked=self._picked,
            width=canvas.width - 2,
            ys=range(y + 2, foot),
            pointed=pointed,
        )
        canvas.paragraph(range(foot, foot + _NEWS_ROWS), *self._news())
        draw_hints(canvas, self._keys())

    def _heading(self, canvas: Canvas) -> None:
        course = self.course
        own = [
            (n, each) for n, each in enumerate(course.lessons) if each.game == course.lesson.game
        ]
        x = canvas.width - 2 * len(own)
        title = f"{wording.title_of(course.lesson.game)} · {course.heading}"
        canvas.put(1, 0, title, "bold", width=x - 2)
        for index, each in own:
            style = palette.GOOD if each.id in course.done else palette.QUIET
            mark = "✓" if each.id in course.done else "·"
            canvas.put(x, 0, mark, f"{style}{' reverse' if index == course.index else ''}")
            canvas.clickable(range(x, x + 2), range(1), f"lesson {index}")
            x += 2

    def _news(self) -> tuple[str, str]:
        course, verdict = self.course, self.course.verdict
        if self._to_show:
            return f"Watch: {advice.spoken(course.board, self._to_show[0])}.", palette.RIVAL
        if self._to_show is not None:
            return f"{course.lesson.moral} Press Enter to do it yourself.", palette.RIVAL
        if self._problem:
            return f"{self._problem}.", palette.BAD
        if verdict.text:
            return verdict.text, _STYLES[verdict.status]
        source = (
            "the key above it" if course.board.foundations else "w for the waste or its pile's key"
        )
        return (
            f"To move a card, press {source}, then its new place's key. Or click both.",
            palette.QUIET,
        )

    def _keys(self) -> list[Hint]:
        course, status = self.course, self.course.verdict.status
        onward = "finish" if course.is_last else "next"
        keys: list[Hint] = [("r", "retry", "r"), ("s", "show me", "s")]
        if self._to_show is not None:
            keys = [("Enter", "try it", "enter"), ("s", "show again", "s"), ("n", onward, "n")]
        elif status == "won":
            keys = [("Enter", onward, "enter"), *keys]
        else:
            cards = card_keys(course.board)[1:] if status != "failed" else []
            keys = [*cards, *([("u", "undo", "u")] if course.board.trail else []), *keys]
            keys.append(("n", onward, "n"))
        return [*keys, *([("p", "back", "p")] if course.index else []), ("q", "quit", "q")]
