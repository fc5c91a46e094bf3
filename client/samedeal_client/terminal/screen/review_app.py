"""A review by itself on the full screen."""

from samedeal_client.terminal.screen import review_scene
from samedeal_client.terminal.screen.canvas_app import CanvasApp
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.review_controls import ReviewControls
from samedeal_client.terminal.text.charset import Charset


class ReviewApp(CanvasApp[None]):
    """It ends when the player closes it, or asks to try a move again."""

    def __init__(self, controls: ReviewControls, charset: Charset) -> None:
        super().__init__(None, controls.record.game, charset)
        self.controls = controls
        controls.retry_from = None

    def draw(self, canvas: Canvas) -> None:
        review_scene.draw(canvas, self.controls)

    def take_key(self, key: str) -> None:
        self.controls.press(key)
        if self.controls.closed or self.controls.retry_from:
            self.exit()

    def tick(self) -> None:
        if self.controls.tick():
            self.redraw()
