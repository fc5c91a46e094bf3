"""UTC days, written `2026-12-25`, and the weeks and months that they fall in."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.leaderboards import Period

DAY_MS = 86_400_000


def timestamp(wall_ms: int) -> str:
    return datetime.fromtimestamp(wall_ms // 1000, UTC).isoformat().replace("+00:00", "Z")


def day_of(wall_ms: int) -> str:
    return timestamp(wall_ms)[:10]


def shifted(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def read_day(typed: str | None, today: str) -> str:
    """Read `2026-12-25`, `today` or `yesterday`. Raises Refused, also for a day yet to come."""
    text = (typed or "").strip().lower()
    if typed is None or text in ("today", "yesterday"):
        return shifted(today, -(text == "yesterday"))
    try:
        parts = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text)
        day = date(*map(int, parts.groups())).isoformat() if parts else None
    except ValueError:
        day = None
    if day is None:
        raise Refused("bad_request", f"{quoted(typed)} is not a day: write it as {today}")
    if day > today:
        raise Refused("bad_request", f"{day} is in the future: in UTC, today is {today}")
    return day


def read_month(typed: str | None, today: str) -> str:
    """Read `2026-12`, or any day of that month. Raises Refused, also for a month yet to come."""
    text = (typed or "").strip()
    try:
        return read_day(f"{text}-1" if len(text) <= len("2026-12") else text, today)[:7]
    except Refused:
        if typed is None or text.lower() == "today":
            return today[:7]
        why = f"{quoted(typed)} is not this month or an earlier one: write it as {today[:7]}"
        raise Refused("bad_request", why) from None


def span_of(day: str, period: Period) -> str:
    """A week is an ISO week, from Monday."""
    year, week, _ = date.fromisoformat(day).isocalendar()
    return {"day": day, "week": f"{year}-W{week:02}", "month": day[:7]}.get(period, period)


@lru_cache(4096)
def spans_of(day: str) -> tuple[str, ...]:
    """Every span that a daily on this day counts for."""
    return day, span_of(day, "week"), span_of(day, "month"), "all"


def bounds_of(span: str) -> tuple[str, str]:
    """Every day of a day, week or month sorts between these two, and no other day does."""
    year, in_weeks, week = span.partition("-W")
    if in_weeks:
        monday = date.fromisocalendar(int(year), int(week), 1).isoformat()
        return monday, shifted(monday, 6)
    return span, f"{span}~"


def minutes_and_seconds(span_ms: int) -> str:
    return "{}:{:02}".format(*divmod(span_ms // 1000, 60))
