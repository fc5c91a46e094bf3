"""What a club's tournaments add up to."""

from bisect import insort
from collections.abc import Sequence
from functools import lru_cache

from samedeal_protocol.errors import Refused
from samedeal_server.tournament_rules.final_results import Ranking

_SMALLEST_FIELD = 3
_FOR_PLAYING = 10


def begins_next(current: int, asked: int | None) -> bool:
    """False for a request that was resent. Raises Refused."""
    if asked is not None and asked > current + 1:
        raise Refused("bad_request", f"The next season is {current + 1}, not {asked}")
    return asked in (None, current + 1)


def season_points(ranking: Ranking) -> list[int]:
    """What a finished tournament gives each of its field, best first. A small one gives nothing."""
    if (size := len(ranking.players)) < _SMALLEST_FIELD:
        return []
    points = _without_ties(size).copy()
    for ahead, not_behind in ranking.ties:
        points[ahead:not_behind] = [_points(size, ahead, not_behind)] * (not_behind - ahead)
    return points


@lru_cache(256)
def _without_ties(size: int) -> list[int]:
    return [_points(size, ahead, ahead + 1) for ahead in range(size)]


def _points(size: int, ahead: int, not_behind: int) -> int:
    """A rival who is beaten gives two halves, and one who ties gives one."""
    return _FOR_PLAYING + 50 * (2 * size - ahead - not_behind - 1) // (size - 1)


def season_total(points: Sequence[int], best: int | None) -> int:
    return sum(sorted(points)[-best:] if best else points)


def running_totals(points: Sequence[int], best: int | None) -> list[int]:
    """The total after each of the tournaments that gave these points."""
    so_far: list[int] = []
    totals = []
    for each in points:
        insort(so_far, each)  # That leaves `season_total` nothing to sort.
        if best:
            del so_far[:-best]
        totals.append(season_total(so_far, best))
    return totals
