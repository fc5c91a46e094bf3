"""Joins a canvas to a real terminal: keys, clicks, and a redraw after each change."""

import re
from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.timer import Timer

from samedeal_client import Client, SamedealError
from samedeal_client.terminal.moves.layouts import Layout
from samedeal_client.terminal.screen.chat.chat_controls import KEY, ChatControls
from samedeal_client.terminal.screen.controls import STEPS
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.drawing.canvas_widget import CanvasWidget
from samedeal_client.terminal.screen.held_keys import REPEAT_S, HeldKeys
from samedeal_client.terminal.screen.keys import INTERRUPT, key_of
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol import GAMES

_Result = TypeVar("_Result")

_CLOCK_TICK_S = 0.2


class CanvasApp(App[_Result]):
    """A subclass says what to draw, and what a key, a change and the passing of time mean."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [INTERRUPT]

    def __init__(self, client: Client | None, game: str, charset: Charset) -> None:
        super().__init__()
        self.failure: SamedealError | None = None
        self.widget = CanvasWidget(self.draw, charset)
        self.chat: ChatControls | None = None  # While it is open, characters go to it as typed.
        self._client = client
        self._pressed: str | None = None  # What the mouse button went down on.
        # In a game with no pile 11, the key `-` can only be a French keyboard's 6.
        self._layout = Layout(french=game in GAMES and GAMES[game].piles < 11)
        self._held_keys = HeldKeys()
        self._release_timer: Timer | None = None
        self._stop_listening: Callable[[], None] | None = None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def take_key(self, key: str) -> None:
        raise NotImplementedError

    def notice_changes(self) -> None:
        pass

    def tick(self) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self.notice_changes()
        self.widget.refresh()

    def compose(self) -> ComposeResult:
        yield self.widget

    def on_mount(self) -> None:
        """Textual calls a subclass's `on_mount` as well as this one."""
        self._stop_listening = self._client.on_change(self.redraw) if self._client else None
        self.set_interval(_CLOCK_TICK_S, self.tick)
        self.redraw()

    def on_unmount(self) -> None:
        if self._stop_listening:  # An interrupt can end the app before it is mounted.
            self._stop_listening()

    def on_key(self, event: events.Key) -> None:
        if self.chat and self.chat.open:
            self._held_keys = HeldKeys()
            if event.is_printable and event.character:
                self.chat.write(event.character)
            else:
                self.chat.press(event.key)
            self.redraw()
            return
        key = self._layout.read(key_of(event))
        # Steps only move a cursor, so they may repeat. The chat must open before the next key.
        if key in STEPS or (self.chat and key == KEY):
            self.action_press(key)
            return
        if self._release_timer:
            self._release_timer.stop()
        self._obey(self._held_keys.take(key, event.time))
        if self._held_keys.kept:
            self._release_timer = self.set_timer(REPEAT_S, self._release_key)

    def on_paste(self, event: events.Paste) -> None:
        if self.chat and self.chat.open:
            self.chat.write(re.sub(r"[\r\n\t]+", " ", event.text))
            self.redraw()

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
            if self.chat and self.chat.open and len(key) > 1:
                self.chat.press(key)
            else:
                if self.chat and self.chat.open:  # A click on a card goes back to the cards.
                    self.chat.press("escape")
                self.take_key(key)
            self.redraw()
