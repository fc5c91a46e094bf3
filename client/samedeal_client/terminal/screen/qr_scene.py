"""Draws the QR code of a room's or a tournament's link."""

from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.text import qr_codes

_ROWS_AROUND = 4  # The title, the link, the message and the keys each take one.


def lines(canvas: Canvas, link: str) -> tuple[str, ...]:
    """There are none if this screen cannot show a code that is of use."""
    return qr_codes.lines(link, canvas.charset, canvas.width, canvas.height - _ROWS_AROUND)


def draw(canvas: Canvas, link: str) -> None:
    code = lines(canvas, link)
    top = 1 + (canvas.height - _ROWS_AROUND - len(code)) // 2
    for y, line in enumerate(code, top):
        canvas.centre(y, line, qr_codes.STYLE)
    canvas.centre(top + len(code), link, palette.ACCENT)
