"""What a club's tournaments add up to."""

from bisect import insort
from collections import Counter
from collections.abc import Mapping, Sequence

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
    points, ahead = {}, 0
    for rank, holders in Counter(ordered).items():
        points[rank] = _FOR_PLAYING + 50 * (2 * (rivals - ahead) + 1 - holders) // rivals
        ahead += holders
    return {player: points[rank] for player, rank in ranks.items()}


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
