"""A time that comes round each week on the clocks of one place."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from difflib import get_close_matches
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from samedeal_protocol.errors import Refused, quoted

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class Weekly(Struct, frozen=True):
    """It is on disk: add to it only with defaults."""

    weekday: str
    time: str  # As `19:30`.
    zone: str

    def start_ms(self, day: date) -> int:
        """A time that the clocks skip comes as much later. One that comes twice is the first."""
        start = datetime.combine(day, time.fromisoformat(self.time), ZoneInfo(self.zone))
        return round(start.timestamp() * 1000)

    def days_after(self, now_ms: int) -> Iterator[date]:
        """The date of each start that is yet to come. It never ends."""
        day = datetime.fromtimestamp(now_ms // 1000, ZoneInfo(self.zone)).date() - timedelta(1)
        day += timedelta((WEEKDAYS.index(self.weekday) - day.weekday()) % 7)
        days = (day + timedelta(weeks=weeks) for weeks in count())
        return (day for day in days if self.start_ms(day) > now_ms)


def read_weekly(weekday: str, clock_time: str, zone: str) -> Weekly:
    """Raises Refused. The first call is slow, because it lists the time zones."""
    return Weekly(_read_weekday(weekday), _read_time(clock_time), _read_zone(zone))


def _read_weekday(typed: str) -> str:
    word = typed.strip().lower().rstrip("s.")
    matches = [day for day in WEEKDAYS if day.startswith(word)]
    if len(matches) != 1:
        raise Refused("bad_request", f"{quoted(typed)} is not a weekday: write one like thursday")
    return matches[0]


def _read_time(typed: str) -> str:
    text = re.sub(r"\s", "", typed).upper().replace(".M.", "M").replace(".", ":")
    for pattern in ("%H:%M", "%H:%M:00", "%I:%M%p", "%I%p"):
        with suppress(ValueError):
            return datetime.strptime(text, pattern).strftime("%H:%M")  # noqa: DTZ007
    raise Refused("bad_request", f"{quoted(typed)} is not a time of day: write one like 19:30")


def _read_zone(typed: str) -> str:
    zones, key = _zones(), typed.strip().lower().replace(" ", "_")
    if key not in zones:
        cities = [zone for name, zone in zones.items() if name.endswith(f"/{key}")]
        near = cities or [zones[name] for name in get_close_matches(key[:40], zones, 1)]
        hint = f"try {near[0]}" if near else "write one like Europe/Berlin"
        raise Refused("bad_request", f"{quoted(typed)} is not a time zone: {hint}")
    return zones[key]


@cache
def _zones() -> dict[str, str]:
    """`localtime` is left out, since it could differ from one node to the next."""
    return {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime"})}
