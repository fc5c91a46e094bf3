"""The full screen's only widget. It draws a new canvas for each frame."""

from collections.abc import Callable

from rich.text import Text
from textual.widget import Widget

from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.text.charset import Charset

_SMALLEST = (50, 12)


class CanvasWidget(Widget, can_focus=True):
    ALLOW_SELECT = False
    DEFAULT_CSS = f"""
    CanvasWidget {{
        width: 100%; height: 100%; background: {palette.BACKGROUND}; color: {palette.INK};
    }}
    """

    def __init__(self, draw: Callable[[Canvas], None], charset: Charset) -> None:
        super().__init__()
        self._draw = draw
        self.canvas = Canvas(0, 0, charset)

    def render(self) -> Text:
        canvas = self.canvas = Canvas(self.size.width, self.size.height, self.canvas.charset)
        if canvas.width < _SMALLEST[0] or canvas.height < _SMALLEST[1]:
            canvas.put(0, 0, "Too small: enlarge the window, or use --plain")
        else:
            self._draw(canvas)
        return canvas.text()
