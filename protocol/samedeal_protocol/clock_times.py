"""Weekdays and times of day as people write them. The server and the terminal read them alike."""

import re
from contextlib import suppress
from datetime import time

from samedeal_protocol.errors import Refused, quoted

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

TIME_OF_DAY = re.compile(
    r"""
    (?<![\w:./+-])
    (?: noon | midday
      | (?P<hour>\d\d?) (?=[:.h]\d\d | h\b | \ ?[ap]\.?\ ?m\b)  # A number alone is not a time.
        (?: [:.h] (?P<minute>\d\d) (?: :(?P<second>\d\d) )? )?    # 19:30, 19.30, 19h30, 19:30:00
        (?: \ ?(?P<half>[ap])\.?\ ?m\b\.? | h\b )?                # 7 pm, 7:30p.m., 19h
    )
    (?![\d:./])
    """,
    re.VERBOSE | re.IGNORECASE,
)


def weekday_named(typed: str) -> str | None:
    """The weekday that `Thursday`, `thursdays`, `thurs.` or `th` means, if there is just one."""
    word = typed.strip().lower().rstrip("s.")
    matches = [day for day in WEEKDAYS if day.startswith(word)]
    return matches[0] if len(matches) == 1 else None


def read_time_of_day(typed: str) -> time:
    """Without `am` or `pm`, it is on the 24-hour clock. Raises Refused."""
    if found := TIME_OF_DAY.fullmatch(" ".join(typed.split())):
        hour, half = int(found["hour"] or 12), (found["half"] or "").lower()
        if half and 1 <= hour <= 12:
            hour = hour % 12 + (12 if half == "p" else 0)
        if half in ("", "p" if hour >= 12 else "a"):
            with suppress(ValueError):
                return time(hour, int(found["minute"] or 0), int(found["second"] or 0))
    raise Refused("bad_request", f"{quoted(typed)} is not a time of day: write one like 19:30")
