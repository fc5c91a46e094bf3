"""A time that comes round each week on the clocks of one place."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count

from msgspec import Struct

from samedeal_protocol.clock_times import WEEKDAYS, read_time_of_day, weekday_named
from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.zones import read_zone, zone_named


class Weekly(Struct, frozen=True):
    """It is on disk: add to it only with defaults."""

    weekday: str
    time: str  # As `19:30`.
    zone: str

    def start_ms(self, day: date) -> int:
        """A time that the clocks skip comes as much later. One that comes twice is the first."""
        start = datetime.combine(day, time.fromisoformat(self.time), zone_named(self.zone))
        return round(start.timestamp() * 1000)

    def days_after(self, now_ms: int) -> Iterator[date]:
        """The date of each start that is yet to come. It never ends."""
        day = datetime.fromtimestamp(now_ms // 1000, zone_named(self.zone)).date() - timedelta(1)
        day += timedelta((WEEKDAYS.index(self.weekday) - day.weekday()) % 7)
        days = (day + timedelta(weeks=weeks) for weeks in count())
        return (day for day in days if self.start_ms(day) > now_ms)


def read_weekly(weekday: str, clock_time: str, zone: str) -> Weekly:
    """Raises Refused. The first call is slow, because it lists the time zones."""
    day, at = weekday_named(weekday), read_time_of_day(clock_time)
    if day is None:
        raise Refused("bad_request", f"{quoted(weekday)} is not a weekday: write one like thursday")
    if at.second:
        raise Refused("bad_request", f"A weekly time has no seconds: write {at:%H:%M}")
    return Weekly(day, f"{at:%H:%M}", read_zone(zone))
