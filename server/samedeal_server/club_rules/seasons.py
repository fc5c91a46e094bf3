"""What a club's tournaments add up to."""

from bisect import insort
from collections.abc import Iterable
from functools import lru_cache

from samedeal_protocol.errors import Refused
from samedeal_server.tournament_rules.final_results import Ranking

_SMALLEST_FIELD = 3
_FOR_PLAYING = 10
_FOR_HALF_OF_THE_RIVALS = 50
_FOR_WINNING = _FOR_PLAYING + 2 * _FOR_HALF_OF_THE_RIVALS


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
        halves = 2 * size - ahead - not_behind - 1
        points[ahead:not_behind] = _points(size, [halves]) * (not_behind - ahead)
    return points


@lru_cache(256)
def _without_ties(size: int) -> list[int]:
    return _points(size, range(2 * (size - 1), -1, -2))


def _points(size: int, halves: Iterable[int]) -> list[int]:
    """A rival who is beaten gives two halves, and one who ties gives one."""
    rivals = size - 1
    return [_FOR_PLAYING + _FOR_HALF_OF_THE_RIVALS * own // rivals for own in halves]


def season_total(points: bytes, best: int | None) -> int:
    """The best are counted off from the top, which takes a quarter of the time of sorting."""
    if not best:
        return sum(points)
    total = 0
    for value in range(_FOR_WINNING, _FOR_PLAYING - 1, -1):
        if (times := points.count(value)) >= best:
            return total + value * best
        total, best = total + value * times, best - times
    return total


def running_totals(points: bytes, best: int | None) -> list[int]:
    """The total after each of the tournaments that gave these points."""
    so_far: list[int] = []
    totals = []
    for each in points:
        insort(so_far, each)
        if best:
            del so_far[:-best]
        totals.append(sum(so_far))
    return totals
