"""Reads days as people type them: `tomorrow`, `thursday`, `7 January` or `2027-01-07`."""

import re
from contextlib import suppress
from datetime import date, timedelta

from samedeal_client import SamedealError
from samedeal_protocol.clock_times import WEEKDAYS, weekday_named
from samedeal_protocol.errors import quoted

_MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)
_FROM_TODAY = {"today": 0, "tomorrow": 1}
_IN_DAYS = re.compile(r"(\d{1,3}) days?")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[a-z]{3,})\.?"
_YEAR = r"(?P<year>2\d{3})"
# Text that fits two of these, with different days, is refused.
_DATES = (
    rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_YEAR}",
    rf"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.]{_YEAR}",
    r"(?P<day>\d\d?)/(?P<month>\d\d?)",
    r"(?P<month>\d\d?)/(?P<day>\d\d?)",
    rf"{_DAY} ?{_MONTH}(?: {_YEAR})?",
    rf"{_MONTH} ?{_DAY}(?: {_YEAR})?",
)


def is_about_a_day(word: str) -> bool:
    named = word in (*_FROM_TODAY, "day", "days") or weekday_named(word) or _month(word.rstrip("."))
    return bool(named) or word[0].isdigit()


def counts_from_today(words: list[str]) -> bool:
    return any(word in (*_FROM_TODAY, "day", "days") for word in words)


def read(words: list[str], today: date) -> date | None:
    """A weekday, or a date with no year, is the next such day, or today.

    None if the words name no day. Raises SamedealError if they name two.
    """
    weekday = weekday_named(words[0]) if words else None
    text = " ".join(words[1:] if weekday else words)
    if weekday and not text:
        return today + timedelta((WEEKDAYS.index(weekday) - today.weekday()) % 7)
    days = sorted(_days(text, today))
    if len(days) > 1:
        choices = " or ".join(map(str, days))
        raise SamedealError(f"{quoted(text)} could be either of two days: write {choices}")
    if days and weekday and weekday != (actual := WEEKDAYS[days[0].weekday()]):
        raise SamedealError(f"{days[0]} is a {actual.title()}, and not a {weekday.title()}")
    return days[0] if days else None


def _days(text: str, today: date) -> set[date]:
    if text in _FROM_TODAY:
        return {today + timedelta(_FROM_TODAY[text])}
    if ahead := _IN_DAYS.fullmatch(text):
        return {today + timedelta(int(ahead[1]))}
    readings = (found.groupdict() for form in _DATES if (found := re.fullmatch(form, text)))
    return {day for reading in readings if (day := _date(today, **reading))}


def _date(today: date, day: str, month: str, year: str | None = None) -> date | None:
    number = int(month) if month.isdigit() else _month(month) or 0
    if year is None:
        has_passed = (number, int(day)) < (today.month, today.day)
        year = str(today.year + 1 if has_passed else today.year)
    with suppress(ValueError):
        return date(int(year), number, int(day))
    return None


def _month(word: str) -> int | None:
    named = (n for n, month in enumerate(_MONTHS, 1) if len(word) >= 3 and month.startswith(word))
    return next(named, None)
