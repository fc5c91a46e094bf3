"""Joins the controls and the scenes to a real terminal."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from samedeal_client import Client, Room, SamedealError
from samedeal_client.terminal.moves.layouts import Layout
from samedeal_client.terminal.screen import scenes
from samedeal_client.terminal.screen.canvas_widget import CanvasWidget
from samedeal_client.terminal.screen.controls import STEPS, Controls
from samedeal_client.terminal.screen.held_keys import REPEAT_S, HeldKeys
from samedeal_client.terminal.screen.keys import INTERRUPT, key_of
from samedeal_client.terminal.text import results
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol import GAMES

_CLOCK_TICK_S = 0.2
_DAILY_PLACE_EVERY_S = 10


class RaceApp(App[bool]):
    """Its result is whether the player chose to leave the room, rather than only to go."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        INTERRUPT,
        Binding("tab", "press('tab')", priority=True),
        Binding("shift+tab", "press('shift+tab')", priority=True),
    ]

    def __init__(self, client: Client, room: Room, charset: Charset, *, auto_home: bool) -> None:
        super().__init__()
        self.failure: SamedealError | None = None
        self.controls = Controls(client, room, self._redraw, auto_home=auto_home)
        self.widget = CanvasWidget(lambda canvas: scenes.draw(canvas, self.controls), charset)
        self._pressed: str | None = None  # What the mouse button went down on.
        game = GAMES.get(room.state.game)
        # In a game with no pile 11, the key `-` can only be a French keyboard's 6.
        self._layout = Layout(french=game is not None and game.piles < 11)
        self._held_keys = HeldKeys()
        self._release_timer: Timer | None = None
        self._stop_listening: Callable[[], None] | None = None

    def compose(self) -> ComposeResult:
        yield self.widget

    def on_mount(self) -> None:
        self._stop_listening = self.controls.client.on_change(self._redraw)
        self.set_interval(_CLOCK_TICK_S, self._tick)
        self.run_worker(self._end_with_the_room())
        self.run_worker(self._follow_daily_place())
        self._redraw()

    def on_unmount(self) -> None:
        if self._stop_listening:  # An interrupt can end the app before it is mounted.
            self._stop_listening()

    def on_key(self, event: events.Key) -> None:
        key = self._layout.read(key_of(event))
        if key in STEPS:  # These only move a cursor, so they may repeat.
            self.action_press(key)
            return
        if self._release_timer:
            self._release_timer.stop()
        self._obey(self._held_keys.take(key, event.time))
        if self._held_keys.kept:
            self._release_timer = self.set_timer(REPEAT_S, self._release_key)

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
        self._obey([*self._held_keys.release(), key])

    def _release_key(self) -> None:
        self._obey(self._held_keys.release())

    def _obey(self, keys: list[str]) -> None:
        for key in keys:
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

    async def _follow_daily_place(self) -> None:
        client, room = self.controls.client, self.controls.room
        with suppress(SamedealError):
            await client.until(lambda: room.state.daily and room.last_result)
            while not room.gone:
                self.controls.daily = await results.daily_status(client, room)
                self.widget.refresh()
                await asyncio.sleep(_DAILY_PLACE_EVERY_S)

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
