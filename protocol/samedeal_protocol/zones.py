"""Time zones as people write them. The server and the terminal read them alike."""

import re
from datetime import datetime, tzinfo
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from samedeal_protocol.errors import Refused, quoted

# An abbreviation stands for a place, and so follows its daylight saving. The database's own `EST`
# does not. One that is listed for two places is refused.
_ABBREVIATIONS = {
    "UTC": "z utc",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt",
    "Europe/London": "bst",
    "Europe/Dublin": "ist",
    "WET": "west",
    "CET": "cest",
    "EET": "eest",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Jerusalem": "ist",
    "Asia/Kolkata": "ist",
    "Asia/Dhaka": "bst",
    "Asia/Shanghai": "cst",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Brisbane": "aest",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([+-])_?(0?[0-9]|1[0-4])(?::?(00|30|45))?")


def read_zone(typed: str) -> str:
    """The name of a place's zone, such as `Europe/Berlin`, or of an offset, such as `UTC+02:00`.

    Raises Refused. The first call can be slow, because it lists the time zones.
    """
    key = "_".join(typed.lower().replace("−", "-").split())
    if offset := _OFFSET.fullmatch(key):
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    places = [place for place, names in _ABBREVIATIONS.items() if key in names.split()]
    if len(places) > 1:
        why = f"{quoted(typed)} is the name of several time zones"
        raise Refused("bad_request", f"{why}: write {' or '.join(places)}")
    if zone := places[0] if places else _zones().get(key):
        return zone
    raise Refused("bad_request", f"{quoted(typed)} is not a time zone: {_advice(key)}")


def zone_named(name: str) -> tzinfo:
    """The zone with a name that `read_zone` gave."""
    offset = datetime.strptime(name, "UTC%z").tzinfo if name[:4] in ("UTC+", "UTC-") else None
    return offset or ZoneInfo(name)


def _advice(key: str) -> str:
    """Only places are offered, because `Etc/GMT+2` is two hours behind UTC."""
    places = {name: zone for name, zone in _zones().items() if re.match(r"(?!etc/).+/", name)}
    cities = [zone for name, zone in places.items() if name.endswith(f"/{key}")]
    near = cities or [places[name] for name in get_close_matches(key[:40], places, 1)]
    return f"try {near[0]}" if near else "write one like Europe/Berlin or UTC+2"


@cache
def _zones() -> dict[str, str]:
    """`localtime` is left out, since it could differ from one machine to the next."""
    return {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime"})}
