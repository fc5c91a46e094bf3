"""What an official's request has done, in the words of the log."""

from typing import NamedTuple


class Outcome(NamedTuple):
    words: str
    player: str | None = None
    reason: str | None = None
    note: str | None = None  # What the official should be told besides.
