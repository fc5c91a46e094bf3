"""The lessons, a line at a time."""

import sys

from samedeal_client import Refused
from samedeal_client.terminal.lines.console import Console, quits
from samedeal_client.terminal.moves.course import Course
from samedeal_client.terminal.moves.layouts import latin
from samedeal_client.terminal.moves.parsing import read_move
from samedeal_client.terminal.text import advice, commentary, wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.printing import say

_HELP = (
    "Type a move such as 3 7, w 2 (from the waste) or 3 f (home), d to draw or u to undo.",
    "You can also type board, retry, show, next, back, help or quit.",
)
_THEN = {"won": ["Type next to go on."], "failed": ["Type retry, or show to see how."]}


async def take_lessons(course: Course, charset: Charset) -> int:
    """Until the input ends, or the player quits or passes the last. Returns the exit status."""
    console = Console(charset)
    say(*_opening(course), *_HELP, charset=charset)
    sys.stdout.flush()
    async for line in console.typed:
        word = latin(line.strip().lower())
        if quits(line) or (word in ("n", "next") and course.is_last):
            break
        try:
            say(*_obey(course, word), charset=charset)
            sys.stdout.flush()
        except Refused as refusal:
            console.complain(refusal)
    return console.exit_status


def _obey(course: Course, line: str) -> list[str]:
    match line:
        case "help" | "?":
            return list(_HELP)
        case "" | "b" | "board":
            return commentary.whole_board(course.board)
        case "n" | "next" | "p" | "back":
            course.turn_to(course.index + (1 if line[0] == "n" else -1))
            return ["", *_opening(course)]
        case "r" | "retry":
            course.retry()
            return commentary.whole_board(course.board)
        case "s" | "show" | "show me":
            return _solution(course)
    move = read_move(line, course.board)
    course.play(move)
    verdict = course.verdict
    told = [f"Played {move}.", commentary.top_cards(course.board), verdict.text]
    return [*filter(None, told), *_THEN.get(verdict.status, ())]


def _opening(course: Course) -> list[str]:
    lesson = course.lesson
    done = " (done)" if lesson.id in course.done else ""
    heading = f"{wording.title_of(lesson.game)}. {course.heading}{done}"
    goal = f"Goal: {lesson.goal} Par is {wording.moves(lesson.par)}."
    return [heading, lesson.text, goal, *commentary.whole_board(course.board)]


def _solution(course: Course) -> list[str]:
    course.retry()
    board, lines = course.lesson.start(), []
    for move in course.lesson.solution:
        lines.append(f"{move}: {advice.spoken(board, move)}")
        course.lesson.play(board, move)
    return [*lines, "The cards are back at the start, so that you can do it yourself."]
