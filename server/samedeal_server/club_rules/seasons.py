"""What a club's tournaments add up to."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from heapq import nlargest

from samedeal_protocol.errors import Refused

_SMALLEST_FIELD = 3
_FOR_PLAYING = 10


def begins_next(current: int, asked: int | None) -> bool:
    """False for a request that was resent. Raises Refused."""
    if asked is not None and asked > current + 1:
        raise Refused("bad_request", f"The next season is {current + 1}, not {asked}")
    return asked in (None, current + 1)


def season_points(ranks: Mapping[str, int]) -> dict[str, int]:
    """What a finished tournament gives the people of its field. A small one gives nothing."""
    ordered = sorted(ranks.values())
    if (rivals := len(ordered) - 1) < _SMALLEST_FIELD - 1:
        return {}
    # A rival who is beaten gives two halves, and one who ties gives one.
    halves = {
        r: 2 * rivals + 1 - bisect_left(ordered, r) - bisect_right(ordered, r) for r in ordered
    }
    return {player: _FOR_PLAYING + 50 * halves[rank] // rivals for player, rank in ranks.items()}


def season_total(points: Sequence[int], best: int | None) -> int:
    return sum(nlargest(best, points) if best else points)
