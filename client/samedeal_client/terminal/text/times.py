"""Says moments and spans of time in words, in this computer's zone."""

from datetime import UTC, datetime, timedelta

from samedeal_client.terminal.text.wording import clock

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
_CLOCK_BELOW_S = 3600


def span(seconds: float, most_units: int = len(_UNITS)) -> str:
    """Such as `1 hour 30 minutes`. What is left after `most_units` is dropped."""
    left, words = round(seconds), []
    largest = next((n for n, (_, size) in enumerate(_UNITS) if left >= size), len(_UNITS))
    for unit, size in _UNITS[largest : largest + most_units]:
        count, left = divmod(left, size)
        words += [f"{count} {unit}{'' if count == 1 else 's'}"] if count else []
    return " ".join(words) or "0 seconds"


def roughly(seconds: float) -> str:
    """A span in two units at most. From an hour on, it is rounded to the minute first."""
    return span(seconds if seconds < _CLOCK_BELOW_S else round(seconds / 60) * 60, 2)


def wait(seconds: float) -> str:
    """A running clock for the last hour, and before that a rough span."""
    return clock(seconds) if seconds < _CLOCK_BELOW_S else roughly(seconds)


def moment(when: datetime) -> str:
    """Such as `Thursday 7 January 2027 at 19:30 CET`."""
    local = when.astimezone()
    return f"{local:%A} {local.day} {local:%B %Y at %H:%M %Z}"


def coming(seconds: float, *, with_wait: bool = True) -> str:
    """The moment that is so many seconds away, in full, and how far away it is."""
    # The span was measured a moment ago, and 19:30 must not come out as 19:29.
    when = datetime.now(UTC) + timedelta(seconds=seconds + 2)
    return moment(when) + (f", in {roughly(seconds)}" if with_wait else "")
