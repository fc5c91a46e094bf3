"""What a club's tournaments add up to."""

from bisect import insort
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from samedeal_protocol.errors import Refused

_SMALLEST_FIELD = 3
_FOR_PLAYING = 10


def begins_next(current: int, asked: int | None) -> bool:
    """False for a request that was resent. Raises Refused."""
    if asked is not None and asked > current + 1:
        raise Refused("bad_request", f"The next season is {current + 1}, not {asked}")
    return asked in (None, current + 1)


def season_points(ranks: Iterable[int]) -> dict[int, int]:
    """What a finished tournament gives each rank in its field. A small field gives nothing."""
    holders = Counter(sorted(ranks))
    if holders.total() < _SMALLEST_FIELD:
        return {}
    return dict(zip(holders, _points_of_ranks(tuple(holders.values())), strict=True))


@lru_cache(256)  # Ties are rare, so fields of one size are mostly alike.
def _points_of_ranks(holders: tuple[int, ...]) -> list[int]:
    """It is given how many hold each rank, from the first rank down."""
    rivals = sum(holders) - 1
    # A rival who is beaten gives two halves, and one who ties gives one.
    return [
        _FOR_PLAYING + 50 * (2 * (rivals - so_far) + tied + 1) // rivals
        for tied, so_far in zip(holders, accumulate(holders), strict=True)
    ]


def season_total(points: Sequence[int], best: int | None) -> int:
    return sum(sorted(points)[-best:] if best else points)


def running_totals(points: Sequence[int], best: int | None) -> list[int]:
    """The total after each of the tournaments that gave these points."""
    so_far: list[int] = []
    totals = []
    for each in points:
        insort(so_far, each)  # That leaves `season_total` nothing to sort.
        totals.append(season_total(so_far, best))
    return totals
