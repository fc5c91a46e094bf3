"""Output for programs and spreadsheets: JSON and CSV."""

import json
import sys

import msgspec
from msgspec.structs import replace

from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol.messages.base import DELETED_NAME
from samedeal_protocol.messages.leaderboards import Leaderboard
from samedeal_protocol.spreadsheet import csv_text

_CSV_FIELDS = (
    "rank",
    "name",
    "player",
    "points",
    "played",
    "wins",
    "score",
    "time_ms",
    "move_count",
    "status",
    "bot",
    "flagged",
)


def print_json(body: msgspec.Struct, **more: object) -> None:
    print(json.dumps(msgspec.to_builtins(body) | msgspec.to_builtins(more)), flush=True)


def print_csv(page: Leaderboard, *, with_mark: bool) -> None:
    """Excel needs a byte-order mark. Programs do not expect one, so it is a choice."""
    named = (replace(row, name=Charset().clean(row.name) or DELETED_NAME) for row in page.rows)
    rows = ([getattr(row, field) for field in _CSV_FIELDS] for row in named)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    text = csv_text(_CSV_FIELDS, rows)
    sys.stdout.write(f"\ufeff{text}" if with_mark else text)
    sys.stdout.flush()
