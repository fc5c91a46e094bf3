"""A replay on the full screen."""

import time
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from samedeal_client.terminal.moves.layouts import Layout
from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.drawing.canvas_widget import CanvasWidget
from samedeal_client.terminal.screen.drawing.key_line import draw_hints
from samedeal_client.terminal.screen.grid import Tile, draw_grid
from samedeal_client.terminal.screen.keys import INTERRUPT, key_of
from samedeal_client.terminal.text import chart, wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol.replay import Playback

_SPEEDS = (0.5, 1, 2, 4, 8, 16, 32)
_FRAME_S = 0.1
_JUMP_MS = 10_000
_CHART_ROWS = 5
_CHART_X = 5


class ReplayApp(App[bool]):
    """Its result is true if it was closed, and None if it was interrupted."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        INTERRUPT,
        Binding("tab", "press('tab')", priority=True),
    ]

    def __init__(
        self,
        playback: Playback,
        charset: Charset,
        player: str | None = None,
        *,
        reviewable: bool = False,
    ) -> None:
        """If not every board fits on the screen, it begins with that of `player`."""
        super().__init__()
        players = [row.player for row in playback.record.players]
        first = players.index(player) if player in players else 0
        self.playback = playback
        self.paused = False
        self.to_review: str | None = None  # Once a review is asked for: whose board came first.
        self._reviewable = reviewable
        self.widget = CanvasWidget(self._draw, charset)
        self._layout = Layout()
        self._speed = _SPEEDS.index(2)
        self._shown = range(first, first + 1)  # The boards that fit on the screen.
        self._last_frame = time.monotonic()

    def compose(self) -> ComposeResult:
        yield self.widget

    def on_mount(self) -> None:
        self.set_interval(_FRAME_S, self._run_on)

    def on_key(self, event: events.Key) -> None:
        self.action_press(self._layout.read(key_of(event)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        key = self.widget.canvas.key_at(event.screen_x, event.screen_y)
        if key == "seek":
            share = (event.screen_x - _CHART_X) / (self.size.width - _CHART_X - 2)
            self.playback.seek(share * self.playback.length_ms)
        self.action_press(key or "")

    def action_press(self, key: str) -> None:
        playback = self.playback
        if key in ("q", "escape"):
            self.exit(True)
        elif key == "v" and self._reviewable:
            self.to_review = playback.record.players[self._shown.start].player
            self.exit(True)
        elif key == " ":
            self.paused = not self.paused
            if not self.paused and playback.ms >= playback.length_ms:
                playback.step(-playback.played)
        elif key in ("left", "right", ",", "."):
            self.paused = True
            playback.step(1 if key in ("right", ".") else -1)
        elif key in ("up", "down", "pageup", "pagedown"):
            playback.seek(playback.ms + _JUMP_MS * (1 if key.endswith("down") else -1))
        elif key in ("home", "end", *"0123456789"):
            tenths = {"home": 0, "end": 10}.get(key) or (int(key) if key.isdigit() else 0)
            playback.seek(playback.length_ms * tenths / 10)
        elif key in ("+", "=", "-"):
            self._speed = max(0, min(self._speed + (-1 if key == "-" else 1), len(_SPEEDS) - 1))
        elif key == "tab":
            first = self._shown.stop % len(playback.seats)
            self._shown = range(first, first + 1)
        self.widget.refresh()

    def _run_on(self) -> None:
        now, playback = time.monotonic(), self.playback
        passed_ms, self._last_frame = (now - self._last_frame) * 1000, now
        if not self.paused:
            playback.seek(playback.ms + passed_ms * _SPEEDS[self._speed])
            self.paused = playback.ms >= playback.length_ms
            self.widget.refresh()

    def _draw(self, canvas: Canvas) -> None:
        playback = self.playback
        x = canvas.put(1, 0, playback.game.title, "bold")
        canvas.put(x, 0, f" · replay of {playback.record.race}", palette.QUIET)
        state = "paused" if self.paused else f"x{_SPEEDS[self._speed]}"
        times = f"{wording.race_time(int(playback.ms))} of {wording.race_time(playback.length_ms)}"
        canvas.right(canvas.width - 1, 0, f"{state}  {times}", "bold")
        chart_ys = range(canvas.height - 2 - _CHART_ROWS, canvas.height - 2)
        self._shown = draw_grid(canvas, self._tiles(), self._shown.start, range(1, chart_ys.start))
        self._chart(canvas, chart_ys)
        hints = [
            ("Space", "play" if self.paused else "pause", " "),
            ("← →", "step", "right"),
        ]
        hints += [("0-9", "seek", "0"), ("+ -", "speed", "+")]
        hints += [("Tab", "boards", "tab")] if len(self._shown) < len(playback.seats) else []
        hints += [("v", "review", "v")] if self._reviewable else []
        draw_hints(canvas, [*hints, ("q", "quit", "q")])

    def _tiles(self) -> list[Tile]:
        tiles = []
        rows = zip(self.playback.record.players, self.playback.seats, strict=True)
        for index, (row, seat) in enumerate(rows):
            status = self.playback.status(index)
            doing = "".join(seat.moves[-1:]) if status == "playing" else wording.ending(row)
            note = "void" if row.voided else doing
            note = note if row.unplayed and status != "playing" else f"{note} {seat.score}"
            title = f"{index + 1} {wording.name_of(row)}"
            tiles.append(Tile(seat.board, title, note, "", f"bold {palette.player(index)}"))
        return tiles

    def _chart(self, canvas: Canvas, ys: range) -> None:
        playback, width = self.playback, canvas.width - _CHART_X - 1
        canvas.right(_CHART_X - 1, ys[0], str(playback.game.goal), palette.QUIET)
        canvas.right(_CHART_X - 1, ys[-1], str(playback.curves[0][0][1]), palette.QUIET)
        cells = chart.plot(playback, width, len(ys), dots=not canvas.charset.ascii)
        for (x, y), (mark, player) in cells.items():
            canvas.put(_CHART_X + x, ys[y], mark, palette.player(player))
        done = round(width * playback.ms / playback.length_ms) if playback.length_ms else width
        x = canvas.put(_CHART_X, ys.stop, "━" * done, palette.ACCENT)
        canvas.put(x, ys.stop, "─" * (width - done), palette.TRACK)
        canvas.clickable(range(_CHART_X, _CHART_X + width), range(ys.start, ys.stop + 1), "seek")
