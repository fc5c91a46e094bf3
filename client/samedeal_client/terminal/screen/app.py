"""Joins the controls and the scenes to a real terminal."""

from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from samedeal_client import Client, Room, SamedealError
from samedeal_client.terminal.screen import scenes
from samedeal_client.terminal.screen.canvas_widget import CanvasWidget
from samedeal_client.terminal.screen.controls import Controls
from samedeal_client.terminal.text.charset import Charset

_CLOCK_TICK_S = 0.2


class RaceApp(App[bool]):
    """Its result is whether the player chose to leave the room, rather than only to go."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("tab", "press('tab')", priority=True),
        Binding("shift+tab", "press('shift+tab')", priority=True),
    ]

    def __init__(self, client: Client, room: Room, charset: Charset, *, auto_home: bool) -> None:
        super().__init__()
        self.failure: SamedealError | None = None
        self.controls = Controls(client, room, self._redraw, auto_home=auto_home)
        self.widget = CanvasWidget(lambda canvas: scenes.draw(canvas, self.controls), charset)
        self._pressed: str | None = None  # What the mouse button went down on.

    def compose(self) -> ComposeResult:
        yield self.widget

    def on_mount(self) -> None:
        self._stop_listening = self.controls.client.on_change(self._redraw)
        self.set_interval(_CLOCK_TICK_S, self._tick)
        self.run_worker(self._end_with_the_room())
        self._redraw()

    def on_unmount(self) -> None:
        self._stop_listening()

    def on_key(self, event: events.Key) -> None:
        self.action_press(
            event.character.lower() if event.is_printable and event.character else event.key
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.widget.canvas.key_at(event.screen_x, event.screen_y)
        self.action_press(self._pressed or "nothing")

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Letting go over another place finishes a drag."""
        key = self.widget.canvas.key_at(event.screen_x, event.screen_y)
        on_the_table = event.screen_y < self.size.height - 1
        if key and self._pressed and key != self._pressed and on_the_table:
            self.action_press(f"drop {key}")

    def action_press(self, key: str) -> None:
        self.controls.press(key)
        self._redraw()

    def _redraw(self) -> None:
        self.controls.notice_changes()
        if self.controls.quit:
            self.exit(True)
        self.widget.refresh()

    def _tick(self) -> None:
        race = self.controls.room.race
        if race and not race.over:
            self.widget.refresh()

    async def _end_with_the_room(self) -> None:
        room = self.controls.room
        try:
            # A result stays on the screen after its room has closed.
            await self.controls.client.until(
                lambda: room.gone and self.controls.scene in ("lobby", "countdown")
            )
        except SamedealError as error:
            self.failure = error
        self.exit(False)
