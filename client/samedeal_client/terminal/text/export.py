"""Output for programs and spreadsheets: JSON and CSV."""

import csv
import json
import re
import sys

import msgspec

from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol.leaderboards import Leaderboard

_CSV_FIELDS = (
    *("rank", "name", "player", "points", "played", "wins", "score", "time_ms", "move_count"),
    *("status", "bot", "flagged"),
)
# A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"^(?=\s*[=+@-])")
# Where a spreadsheet splits on semicolons, a cell can also start inside a name.
_INNER_FORMULA = re.compile(r'(?<=;)(?=[\s"]*[=+@-])')


def print_json(body: msgspec.Struct, **more: object) -> None:
    print(json.dumps(msgspec.to_builtins(body) | msgspec.to_builtins(more)), flush=True)


def print_csv(page: Leaderboard, *, for_excel: bool, with_mark: bool) -> None:
    """Excel needs a byte-order mark, and heeds quotes only at the start of its own cells.

    Programs expect neither the mark nor an apostrophe inside a name, so those are a choice.
    """
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    sys.stdout.write("\ufeff" * with_mark)
    plain = csv.writer(sys.stdout, lineterminator="\n")
    quoting = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_ALL)
    plain.writerow(_CSV_FIELDS)
    for row in page.rows:
        cells = [_cell(getattr(row, field), for_excel) for field in _CSV_FIELDS]
        (quoting if ";" in row.name else plain).writerow(cells)
    sys.stdout.flush()


def _cell(value: object, for_excel: bool) -> object:
    if not isinstance(value, str):
        return str(value).lower() if isinstance(value, bool) else value
    text = _FORMULA.sub("'", Charset().clean(value))  # Cleaning leaves no tab to split on.
    return _INNER_FORMULA.sub("'", text) if for_excel else text
