"""The keys at the foot of the screen."""

from collections.abc import Sequence

from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_protocol import Board

# The key as shown, what it does, and the key that a click on it presses.
Hint = tuple[str, str, str | None]


def draw_hints(canvas: Canvas, hints: Sequence[Hint]) -> None:
    x, y = 1, canvas.height - 1
    for shown, meaning, key in hints:
        end = canvas.put(canvas.put(x, y, shown, palette.ACCENT), y, f" {meaning}", palette.QUIET)
        if key:
            canvas.clickable(range(x, end), range(y, y + 1), key)
        x = end + 2


def card_keys(board: Board) -> list[Hint]:
    if board.foundations:
        return [("1-9 a-c", "from, to", None), ("f", "home", "f")]
    draw = ("d", "redeal" if "redeal" in board.legal() else "draw", "d")
    return [(f"1-{board.game.piles}", "from, to", None), ("w", "waste", "w"), draw]
