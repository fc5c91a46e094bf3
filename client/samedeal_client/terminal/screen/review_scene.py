"""Draws a review: a moment or the winning line on the board, above a chart of the game."""

from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.drawing.key_line import Hint, draw_hints
from samedeal_client.terminal.screen.drawing.table import draw_board
from samedeal_client.terminal.screen.review_controls import ReviewControls
from samedeal_client.terminal.text import advice, chart, wording

_TEXT_ROWS = 5
_CHART_ROWS = 3
_CHART_X = 5
_ROOMY_HEIGHT = 22


def draw(canvas: Canvas, controls: ReviewControls) -> None:
    board, seat, moment = controls.board, controls.seat, controls.moment
    x = canvas.put(1, 0, board.game.title, "bold")
    result = ("no win is known · " if not controls.line else "") + f"{seat.score}/{board.game.goal}"
    whose = f" · review of {wording.name_of(seat)}'s game"
    canvas.put(x, 0, whose, palette.QUIET, width=canvas.width - x - len(result) - 2)
    canvas.right(canvas.width - 1, 0, result, "bold")
    chart_rows = _CHART_ROWS if canvas.height >= _ROOMY_HEIGHT else 0
    axis_y = canvas.height - 2
    ys = range(axis_y - chart_rows - _TEXT_ROWS, axis_y - chart_rows)
    canvas.clickable(range(canvas.width), range(ys.start), "nothing")  # No card can move here.
    played = moment.move if moment else None
    draw_board(
        canvas,
        board,
        picked=None,
        width=canvas.width - 2,
        ys=range(1, ys.start),
        pointed=controls.pointed,
        wrong=played,
    )
    _words(canvas, controls, ys)
    _chart(canvas, controls, range(ys.stop, axis_y))
    draw_hints(canvas, _keys(controls))


def _words(canvas: Canvas, controls: ReviewControls, ys: range) -> None:
    board, moment, review = controls.board, controls.moment, controls.review
    if controls.shown is not None:
        move, total = controls.pointed, len(controls.line)
        step = move and f"Move {controls.shown + 1} of {total}: {advice.spoken(board, move)}"
        canvas.put(1, ys[1], step or f"Won in {wording.moves(total)}", palette.RIVAL)
        seen = "This line was found with sight of the stock." if board.game.stock else ""
        canvas.put(1, ys[2], seen, palette.QUIET)
    elif moment:
        played = f"✗ Move {moment.move_number}: {advice.spoken(board, moment.move)}"
        canvas.put(1, ys[0], played + advice.cost(moment), palette.BAD)
        canvas.put(1, ys[1], f"▸ Better: {advice.spoken(board, moment.better)}", palette.RIVAL)
        canvas.paragraph(ys[2:], moment.reason)
    else:
        canvas.paragraph(ys[1:], review.summary, "bold")


def _chart(canvas: Canvas, controls: ReviewControls, ys: range) -> None:
    """Cards placed, move by move. The axis under it has each moment's number."""
    boards = controls.boards if controls.shown is None else controls.winning_boards
    goal, width, length = boards[0].game.goal, canvas.width - _CHART_X - 1, max(1, len(boards) - 1)
    if ys:
        curve = [(n, board.progress) for n, board in enumerate(boards)]
        canvas.right(_CHART_X - 1, ys[0], str(goal), palette.QUIET)
        canvas.right(_CHART_X - 1, ys[-1], str(curve[0][1]), palette.QUIET)
        cells = chart.curves([curve], length, goal, width, len(ys), dots=not canvas.charset.ascii)
        for (x, y), (mark, _) in cells.items():
            # A curve is marked with its player's number, which could pass for a moment's.
            canvas.put(_CHART_X + x, ys[y], mark.replace("1", "·"), palette.player(0))
    marks: dict[int, tuple[str, str]] = {}
    if controls.shown is not None:
        marks[round((width - 1) * controls.shown / length)] = "▲", palette.RIVAL
    for index, moment in enumerate(controls.review.moments if controls.shown is None else ()):
        ideal = round((width - 1) * (moment.move_number - 1) / length)
        x = min((x for x in range(width) if x not in marks), key=lambda x: abs(x - ideal))
        marks[x] = str(index + 1), f"{palette.BAD}{' reverse' if index == controls.chosen else ''}"
        canvas.clickable(
            range(_CHART_X + x, _CHART_X + x + 1), range(ys.start, ys.stop + 1), marks[x][0]
        )
    for x in range(width):
        canvas.put(_CHART_X + x, ys.stop, *marks.get(x, ("─", palette.TRACK)))


def _keys(controls: ReviewControls) -> list[Hint]:
    if controls.shown is not None:
        pause = ("Space", "play" if controls.paused else "pause", " ")
        return [pause, ("← →", "step", "right"), ("Esc", "back to the review", "escape")]
    count = len(controls.review.moments)
    retry = "try again from here" if count else "practise this deal"
    return [
        *([("Tab", f"moment {controls.chosen + 1} of {count}", "tab")] if count > 1 else []),
        *([("Enter", retry, "enter")] if controls.can_retry else []),
        *([("w", "show me the win", "w")] if controls.line else []),
        ("q", "close", "q"),
    ]
