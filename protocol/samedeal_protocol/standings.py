"""Who is ahead: the higher score, then less time."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.seat import Status


class Standing(Struct, frozen=True, gc=False):
    player: str
    name: str
    bot: bool
    rank: int
    score: int
    time_ms: int
    move_count: int
    status: Status


class RatingChange(Struct, frozen=True):
    player: str
    before: int
    after: int


def ranked(rows: Iterable[Standing]) -> list[Standing]:
    """The rows best first, with their ranks set. Exact ties share one: 1, 1, 3."""
    result: list[Standing] = []
    for place, row in enumerate(sorted(rows, key=_merit), 1):
        tied = result and _merit(result[-1]) == _merit(row)
        result.append(replace(row, rank=result[-1].rank if tied else place))
    return result


def _merit(row: Standing) -> tuple[int, int]:
    return -row.score, row.time_ms
