"""Who meets whom in a quick match."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from samedeal_protocol.messages.base import Player

# A player accepts a rival within this many rating points, and more for each second of waiting.
_RANGE = 100
_WIDENING = 50
# Anybody may walk away from one match. The second time means a wait, which then doubles each time.
DODGES_COUNT_FOR_MS = 3_600_000
_FIRST_WAIT_MS = 30_000
_LONGEST_WAIT_MS = 900_000


class Ticket(NamedTuple):
    player: Player
    game: str
    rating: int
    since_ms: int

    def accepts_from_ms(self, other: "Ticket") -> int:
        beyond = abs(self.rating - other.rating) - _RANGE
        return self.since_ms + ceil(beyond * 1000 / _WIDENING) if beyond > 0 else 0


def wait_after_dodging(dodges_ms: Iterable[int], now_ms: int) -> int:
    """How many more milliseconds a player must wait who walked away from matches at these times."""
    recent = [at_ms for at_ms in dodges_ms if at_ms > now_ms - DODGES_COUNT_FOR_MS]
    if len(recent) < 2:
        return 0
    wait_ms = min(_LONGEST_WAIT_MS, _FIRST_WAIT_MS << (len(recent) - 2))
    return max(0, max(recent) + wait_ms - now_ms)


def pairs(tickets: Iterable[Ticket], now_ms: int) -> Iterator[tuple[Ticket, Ticket]]:
    """The closest ratings first. One of the two must accept. Bots meet only bots."""
    taken: set[Ticket] = set()
    for a, b in sorted(_neighbours(tickets), key=lambda pair: pair[1].rating - pair[0].rating):
        if a not in taken and b not in taken and _meet_at_ms(a, b) <= now_ms:
            taken.update((a, b))
            yield a, b


def next_pair_ms(tickets: Iterable[Ticket]) -> int | None:
    """The wall time from which `pairs` finds one among these."""
    return min((_meet_at_ms(a, b) for a, b in _neighbours(tickets)), default=None)


def _meet_at_ms(a: Ticket, b: Ticket) -> int:
    return min(a.accepts_from_ms(b), b.accepts_from_ms(a))


def _neighbours(tickets: Iterable[Ticket]) -> list[tuple[Ticket, Ticket]]:
    def line(ticket: Ticket) -> tuple[str, bool]:
        return ticket.game, ticket.player.bot

    ordered = sorted(tickets, key=lambda ticket: (line(ticket), ticket.rating, ticket.since_ms))
    return [(a, b) for a, b in pairwise(ordered) if line(a) == line(b)]
