"""Who is ahead: the higher score, then less time."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.seat import Status


class Standing(Struct, frozen=True, omit_defaults=True, gc=False):
    player: str
    name: str
    bot: bool
    rank: int
    score: int
    time_ms: int
    move_count: int
    status: Status
    credit_ms: int = 0  # The wait for drawn cards, which the times leave out.


class RatingChange(Struct, frozen=True):
    player: str
    before: int
    after: int


class Result(Protocol):
    @property
    def score(self) -> int: ...

    @property
    def time_ms(self) -> int: ...


_Merit = TypeVar("_Merit", int, tuple[int, int])


def shared_ranks(merits: Iterable[_Merit], first: int = 1) -> dict[_Merit, int]:
    """The rank of each merit, where lower is better. Equal merits share a rank: 1, 1, 3."""
    ranks: dict[_Merit, int] = {}
    for place, merit in enumerate(sorted(merits), first):
        ranks.setdefault(merit, place)
    return ranks


def ranking(results: Iterable[Result]) -> list[tuple[int, int]]:
    """Each result's rank and its index, best first. Ties keep the order that they came in."""
    merits = [(-result.score, result.time_ms) for result in results]
    ranks = shared_ranks(merits)
    return sorted([(ranks[merit], index) for index, merit in enumerate(merits)])


def ranked(rows: Iterable[Standing]) -> list[Standing]:
    """The rows best first, with their ranks set."""
    rows = list(rows)
    return [replace(rows[index], rank=rank) for rank, index in ranking(rows)]


def has_sole_winner(ranks: Iterable[int]) -> bool:
    """Whether first place is unshared."""
    return list(ranks).count(1) == 1
