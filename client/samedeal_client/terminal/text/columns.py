"""Text lined up in terminal cells. A table never cuts a name."""

import unicodedata
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from samedeal_client.terminal.text.charset import LEFT_TO_RIGHT_MARK, Charset

Rows = Sequence[Sequence[str]]

_NARROWEST_NAMES = 12


def columns(rows: Rows, align: str, charset: Charset) -> list[str]:
    """A line for each row. `align` has < or > for each column."""
    return [line for lines in folded(rows, align, charset, None) for line in lines]


def folded(rows: Rows, align: str, charset: Charset, width: int | None) -> list[list[str]]:
    """Each row's lines. To keep within `width`, what follows a long name goes on a second line."""
    cells = [[in_place(charset.clean(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    widest = widths.index(max(widths))
    if width is not None and (excess := sum(widths) + 2 * (len(widths) - 1) - width) > 0:
        widths[widest] = max(widths[widest] - excess, min(widths[widest], _NARROWEST_NAMES))

    def line(row: list[str]) -> str:
        return "  ".join(map(_pad, row, widths, align)).rstrip()

    after = widest + 1
    return [
        [line(row[:after]), line([""] * after + row[after:])]
        if cell_len(row[widest]) > widths[widest]
        else [line(row)]
        for row in cells
    ]


def fit(text: str, width: int, charset: Charset) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(0, width - 1)) + charset.clean("…")


def _pad(cell: str, width: int, side: str) -> str:
    gap = " " * (width - cell_len(cell))
    return cell + gap if side == "<" else gap + cell


def in_place(cell: str) -> str:
    """Without the mark, a terminal would draw the next figures to the left of an Arabic name."""
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in cell)
    return cell + (LEFT_TO_RIGHT_MARK if right_to_left else "")
