"""Reads moments and spans of time as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any, TypeAlias

from samedeal_client import SamedealError
from samedeal_client.terminal.text import times
from samedeal_protocol.errors import quoted

_EXAMPLES = "write 19:30, 7:30 pm, tomorrow 20:00, 2027-01-07 19:30 or in 10m"
_LONGEST_TEXT = 80
# A span is what leads equally far from two moments, as "2 days" does and "2 days at 9:00" does not.
_ORIGINS = (datetime(2001, 1, 1, 1, 1, 1), datetime(2001, 1, 2, 2, 2, 2))  # noqa: DTZ001
# Nobody who means the 24-hour clock has to write an hour with one digit.
_HALF_A_CLOCK = re.compile(r"(?i)(?<![\d:.+-])([1-9])[:.](\d\d)(?!\.|[:\d]*\s*[ap]\.?m)")
_TIME_OF_DAY = re.compile(r"(?i)\b\d[\d:.]*(?:\s*[ap]\.?m\b\.?)?")
_FILLERS = ("every", "each", "on", "at", "in")

# A moment, and which of `year`, `month`, `day` and `time` the text gave.
_Reading: TypeAlias = tuple[datetime | None, tuple[str, ...]]


def span(typed: str, longest_s: int) -> int:
    """The seconds in `90s`, `10m`, `1h 30m` or `2 days`."""
    text = typed.strip()
    if re.fullmatch(r"[0-9.:]+", text) and text != "0":
        raise SamedealError(f"{quoted(typed)} needs a unit: write 90s, 10m or 2 days")
    length = timedelta() if text == "0" else _length(text)
    if length is None or length < timedelta():
        raise SamedealError(f"{quoted(typed)} is not a span of time: write 90s, 10m or 2 days")
    if length.total_seconds() > longest_s:
        raise SamedealError(f"{quoted(typed)} is too long: the most is {times.span(longest_s)}")
    return round(length.total_seconds())


def start(typed: str, now: datetime) -> datetime:
    """A moment after `now`. Unless the text names a zone, it is in this computer's."""
    text, now = typed.strip(), now.astimezone()
    length = _length(re.sub(r"(?i)^in\s+", "", text))
    moment = now + length if length is not None else _moment(text, now)
    if moment <= now:
        today = moment.astimezone().date() == now.date()
        advice = f". For the next day, write tomorrow {moment.astimezone():%H:%M}" * today
        raise SamedealError(f"{times.moment(moment)} has passed{advice}")
    return moment


def weekly(typed: str, zone: str | None) -> tuple[str, str, str]:
    """The weekday, time and zone of `thursday 19:30`, for the server to read and check."""
    clock = _TIME_OF_DAY.search(typed)
    rest = _TIME_OF_DAY.sub(" ", typed, count=1).replace(",", " ")
    words = [word for word in rest.split() if word.lower() not in _FILLERS]
    if not (clock and words):
        examples = "write thursday 19:30 or thu 7:30 pm"
        raise SamedealError(f"{quoted(typed)} needs a weekday and a time: {examples}")
    _require_whole_clock(typed)
    if zone and words[1:]:
        raise SamedealError(f"{quoted(typed)} has more than a weekday and a time")
    return words[0], clock[0], zone or " ".join(words[1:]) or _own_zone()


def day(typed: str, now: datetime) -> date:
    """Such as `7 January` or `2027-01-07`. A weekday means the next such day, or today."""
    text, now = typed.strip(), now.astimezone()
    moment, _ = _nearest(f"{text} 23:59", now)
    if moment is None:
        raise SamedealError(f"{quoted(text)} is not a day: write 7 January or 2027-01-07")
    _require_one_day(f"{text} 23:59", moment, now, "%Y-%m-%d", text)
    return moment.date()


def _own_zone() -> str:
    from tzlocal import get_localzone_name  # Only one command needs it.

    with suppress(LookupError, ValueError, OSError):
        if name := get_localzone_name():
            return name
    raise SamedealError("This computer's time zone has no name: give one, as --zone Europe/Berlin")


def _require_whole_clock(text: str) -> None:
    if clock := _HALF_A_CLOCK.search(text):
        hour, minutes = int(clock[1]), clock[2]
        choices = f"{hour:02}:{minutes} or {hour + 12}:{minutes}"
        raise SamedealError(f"{quoted(text)} could be morning or evening: write {choices}")


def _length(text: str) -> timedelta | None:
    if not re.match(r"\+?\d", text):
        return None
    ends = [_parsed(f"in {text}", origin, PARSERS=["relative-time"])[0] for origin in _ORIGINS]
    pairs = zip(ends, _ORIGINS, strict=True)
    lengths = {end - origin if end and not end.tzinfo else None for end, origin in pairs}
    return lengths.pop() if len(lengths) == 1 else None


def _moment(text: str, now: datetime) -> datetime:
    moment, parts = _nearest(text, now)
    if moment is None:
        raise SamedealError(f"{quoted(text)} is not a time that can be read: {_EXAMPLES}")
    if "time" not in parts:
        raise SamedealError(f"{quoted(text)} has no time of day: {_EXAMPLES}")
    _require_whole_clock(text)
    _require_one_day(text, moment, now, "%Y-%m-%d %H:%M", text)
    return moment if moment.tzinfo else _in_local_zone(moment)


def _require_one_day(text: str, moment: datetime, now: datetime, form: str, typed: str) -> None:
    if not re.match(r"\d{4}", text):  # A year that comes first is always followed by the month.
        other, _ = _nearest(text, now, DATE_ORDER="DMY")
        if other and other != moment:
            choices = f"{moment:{form}} or {other:{form}}"
            raise SamedealError(f"{quoted(typed)} could be either of two days: write {choices}")


def _nearest(text: str, now: datetime, **more: Any) -> _Reading:
    """A time alone means today. A weekday, or a date with no year, means the next such day."""
    origin = now.replace(tzinfo=None)
    current, parts = _parsed(text, origin, PREFER_DATES_FROM="current_period", **more)
    if current is None or current > (now if current.tzinfo else origin):
        return current, parts
    later, _ = _parsed(text, origin, PREFER_DATES_FROM="future", **more)
    weekday = later == current + timedelta(weeks=1)
    return later if weekday or current.date() != origin.date() else current, parts


def _in_local_zone(moment: datetime) -> datetime:
    """Refuses a time that a change of the clocks skips or repeats."""
    first, second = (moment.replace(fold=fold).astimezone() for fold in (0, 1))
    if first == second:
        return first
    shown = f"{moment:%Y-%m-%d %H:%M}"
    if first.replace(tzinfo=None) != moment:
        raise SamedealError(f"There is no {shown} here, because the clocks go forward then")
    choices = f"{shown} {first:%z} or {shown} {second:%z}"
    raise SamedealError(f"{shown} comes twice here, because the clocks go back: write {choices}")


def _parsed(text: str, origin: datetime, **more: Any) -> _Reading:
    # The library takes a while to import, and most commands do not need it.
    from dateparser.date import DateDataParser

    if len(text) > _LONGEST_TEXT:
        return None, ()
    settings = {"RELATIVE_BASE": origin, "TIMEZONE": "UTC", **more}
    try:
        found = DateDataParser(languages=["en"], settings=settings).get_date_data(text)
    except (ValueError, OverflowError):
        return None, ()
    return found.date_obj, found.parts  # type: ignore[attr-defined]  # The stubs lack it.
