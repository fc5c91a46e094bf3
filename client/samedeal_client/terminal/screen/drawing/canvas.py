"""A screenful of text, and what a click on each part of it means."""

import textwrap
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.columns import fit


class _Target(NamedTuple):
    xs: range
    ys: range
    key: str


class Canvas:
    """All text passes through `put`, which takes no markup, so a name is only ever text."""

    def __init__(self, width: int, height: int, charset: Charset) -> None:
        self.width = width
        self.height = height
        self.charset = charset
        self._rows: list[list[tuple[int, str, str]]] = [[] for _ in range(height)]
        self._targets: list[_Target] = []

    def put(self, x: int, y: int, text: str, style: str = "", width: int | None = None) -> int:
        """Write at a place, cut to `width` cells or the edge. Returns the column after it."""
        room = self.width - x if width is None else min(width, self.width - x)
        if not (0 <= y < self.height and room > 0):
            return x
        text = fit(self.charset.clean(text), room, self.charset)
        self._rows[y].append((x, text, style))
        return x + cell_len(text)

    def paragraph(self, ys: range, text: str, style: str = "") -> int:
        """Write across the screen, on as many of these rows as it needs. Returns the next row."""
        lines = textwrap.wrap(text, self.width - 2, max_lines=len(ys), placeholder="…")
        for y, line in zip(ys, lines, strict=False):
            self.put(1, y, line, style)
        return ys.start + len(lines)

    def centre(self, y: int, text: str, style: str = "") -> None:
        self.put(max(0, (self.width - cell_len(self.charset.clean(text))) // 2), y, text, style)

    def right(self, end: int, y: int, text: str, style: str = "") -> None:
        self.put(max(0, end - cell_len(self.charset.clean(text))), y, text, style)

    def clickable(self, xs: range, ys: range, key: str) -> None:
        """A click here does what this key does."""
        self._targets.append(_Target(xs, ys, key))

    def key_at(self, x: int, y: int) -> str | None:
        return next((t.key for t in self._targets if x in t.xs and y in t.ys), None)

    def text(self) -> Text:
        lines = []
        for row in self._rows:
            line = Text()
            for x, text, style in sorted(row):
                if x >= line.cell_len:
                    line.append(" " * (x - line.cell_len))
                    line.append(text, style)
            lines.append(line)
        return Text("\n", no_wrap=True, overflow="crop").join(lines)
