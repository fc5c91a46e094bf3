"""Tables as CSV, in which whatever people typed stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from samedeal_protocol.messages.tournaments import Entrant, TournamentView

_Cell: TypeAlias = str | float | bool | None

# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. It may
# split on other marks than ours and heed no quotes, so a cell can also start inside a name.
# Japanese and Chinese editions take the full-width signs too.
_FORMULA = re.compile(r'(?:^|(?<=[,;]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")

_OF_ENTRANT = ("rank", "name", "player", "points", "score", "time_ms", "status", "bot")
_OF_DEAL = ("points", "score", "time_ms", "status", "flagged")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[_Cell]]) -> str:
    """No cell is a formula, whether commas, semicolons or tabs split the text."""
    out = io.StringIO()
    plain = csv.writer(out, lineterminator="\n")
    quoting = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    plain.writerow(header)
    for row in rows:
        has_semicolon = any(type(cell) is str and ";" in cell for cell in row)
        (quoting if has_semicolon else plain).writerow(map(_written, row))
    return out.getvalue()


def tournament_csv(view: TournamentView, rows: Iterable[Entrant], *, for_excel: bool) -> str:
    """A line for each player. For Excel, it begins with a byte-order mark."""
    header = [*_OF_ENTRANT, *(f"deal_{d.number}_{name}" for d in view.deals for name in _OF_DEAL)]
    lines = (
        [
            *(getattr(row, name) for name in _OF_ENTRANT),
            *(getattr(result, name, None) for result in row.results for name in _OF_DEAL),
        ]
        for row in rows
    )
    text = csv_text(header, lines)
    return f"\ufeff{text}" if for_excel else text


def _written(cell: _Cell) -> _Cell:
    if isinstance(cell, str):
        return _FORMULA.sub("'", _CONTROL.sub("?", cell))
    if isinstance(cell, float):
        return f"{cell:.1f}".removesuffix(".0")  # Points come in halves.
    return str(cell).lower() if isinstance(cell, bool) else cell
