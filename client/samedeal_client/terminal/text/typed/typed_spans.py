"""Reads spans of time as people type them: `90s`, `1h 30m`, `1.5 hours` or `a week`."""

import re
import unicodedata

from samedeal_client import SamedealError
from samedeal_client.terminal.text import times
from samedeal_protocol.errors import quoted

_UNITS = {
    "w|wks?|weeks?": 604_800,
    "d|days?": 86_400,
    "h|hrs?|hours?": 3600,
    "m|mins?|minutes?": 60,
    "s|secs?|seconds?": 1,
}
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": 1, "an": 1, "half a": 0.5, "half an": 0.5} | {w: n for n, w in enumerate(_WORDS, 1)}
# A third decimal is refused, because `1,000` and `1.000` may mean a thousand.
_COUNT = rf"\d{{1,7}}(?:[.,]\d\d?)?|(?:{'|'.join(_COUNTS)})\b"
# Each unit comes at most once, and the larger ones come first.
_SPAN = re.compile(
    "".join(rf"(?:({_COUNT}) ?(?:{unit})(?![a-z]),? ?(?:and )?)?" for unit in _UNITS)
)
_EXAMPLES = "write 90s, 1h 30m or 2 days"


def seconds_in(typed: str) -> int | None:
    """None if the text is not a span."""
    found = _SPAN.fullmatch(" ".join(unicodedata.normalize("NFKC", typed).lower().split()))
    if not (found and any(found.groups())):
        return None
    counts = (_COUNTS.get(c) or float(c.replace(",", ".")) for c in found.groups("0"))
    return round(sum(count * size for count, size in zip(counts, _UNITS.values(), strict=True)))


def span(typed: str, longest_s: int) -> int:
    """In seconds. Raises SamedealError."""
    seconds = 0 if typed.strip() == "0" else seconds_in(typed)
    if seconds is None:
        why = "needs a unit" if typed.strip()[-1:].isdigit() else "is not a span of time"
        raise SamedealError(f"{quoted(typed)} {why}: {_EXAMPLES}")
    if seconds > longest_s:
        raise SamedealError(f"{quoted(typed)} is too long: the most is {times.span(longest_s)}")
    return seconds
