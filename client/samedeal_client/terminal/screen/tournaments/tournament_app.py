"""A tournament on the full screen: its table, and each of its rooms in turn."""

from samedeal_client import SamedealError
from samedeal_client.terminal.screen.canvas_app import CanvasApp
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.tournaments import tournament_scenes
from samedeal_client.terminal.screen.tournaments.tournament_controls import TournamentControls
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.tournaments import tournament_wording
from samedeal_protocol import Record


class TournamentApp(CanvasApp[Record | None]):
    """Its result is a replay to show, after which a new app goes on with the same controls."""

    def __init__(self, controls: TournamentControls, charset: Charset) -> None:
        super().__init__(controls.client, controls.tournament.view.game, charset)
        self.controls, self.chat = controls, controls.chat
        self._countdown = ""
        controls.redraw, controls.replay = self.redraw, None

    def on_mount(self) -> None:
        self.run_worker(self._end_with_the_client())

    def draw(self, canvas: Canvas) -> None:
        tournament_scenes.draw(canvas, self.controls)

    def take_key(self, key: str) -> None:
        self.controls.press(key)

    def notice_changes(self) -> None:
        self.controls.notice_changes()
        if self.controls.quit or self.controls.replay:
            self.exit(self.controls.replay)

    def tick(self) -> None:
        # The table can be open for hours, so it is drawn again only when its clock has changed.
        countdown = tournament_wording.countdown(self.controls.tournament)
        if self.controls.inside and self.controls.inside.review:
            self.controls.inside.review.tick()
        if self.controls.inside or countdown != self._countdown:
            self._countdown = countdown
            self.redraw()

    async def _end_with_the_client(self) -> None:
        try:
            await self.controls.client.until(lambda: False)
        except SamedealError as error:
            self.failure = error
        self.exit()
