"""Points and ranks.

A merit is one number that orders results or totals, lowest first. Sorting plain numbers is what
keeps a table of a thousand entrants quick.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator

from samedeal_server.tournament import access
from samedeal_server.tournament.state import Person, Tournament

# Each weight is far above all that the lesser parts can add up to. The least part is time.
_SCORE = 1 << 36
_HALF_POINT = _ROUND = 1 << 52
_NO_RESULT = _SCORE


class Table:
    """It is empty until `build` has run to its end, and then holds until the tournament changes."""

    def __init__(self, tournament: Tournament) -> None:
        self.order: list[Person] = []  # Every entrant, best first.
        self._tournament = tournament
        self._merits: dict[str, int] = {}  # Of the field.
        self._sorted: list[int] = []
        # For each deal that counts, the half points that each merit of a result earned.
        self._halves: dict[int, dict[int, int]] = {}
        self._after: list[tuple[dict[str, int], list[int]]] = []  # The merits after each deal.

    def build(self) -> Iterator[None]:
        """It yields after each deal, so that the caller can let other work in."""
        tournament, state = self._tournament, self._tournament.state
        counted = [n for n in state.numbers if n in state.unsealed or not state.rules.blind]
        self._merits = {
            person.id: 0
            for person in tournament.entrants()
            if person.status != "disqualified" and self._has_result(person.id, counted)
        }
        for deal in state.numbers:
            if deal in counted and tournament.attempts[deal]:
                self._add(deal)
                yield
            if state.finished_ms is not None:
                self._after.append((self._merits.copy(), sorted(self._merits.values())))
        self._sorted = sorted(self._merits.values())
        self.order = sorted(tournament.entrants(), key=self._position)

    def rank(self, player: str) -> int | None:
        return _rank(player, self._merits, self._sorted)

    def places(self, player: str) -> list[int | None]:
        """The rank after each deal. It is empty until the tournament has finished."""
        return [_rank(player, *after) for after in self._after]

    def counts(self, deal: int) -> bool:
        return deal in self._halves

    def points(self, player: str, deal: int) -> float:
        attempt = self._tournament.attempts[deal].get(player)
        if not (attempt and attempt.result and player in self._merits and self.counts(deal)):
            return 0.0
        return self._halves[deal][attempt.result.time_ms - attempt.result.score * _SCORE] / 2

    def _has_result(self, player: str, deals: list[int]) -> bool:
        attempts = self._tournament.attempts
        return player in self._tournament.has_played and any(
            (attempt := attempts[deal].get(player)) and attempt.result for deal in deals
        )

    def _add(self, deal: int) -> None:
        tournament, merits = self._tournament, self._merits
        results = {
            player: result.time_ms - result.score * _SCORE
            for player, attempt in tournament.attempts[deal].items()
            if (result := attempt.result) and player in merits
        }
        missed = sum(
            not access.can_still_play(tournament, tournament.people[player], deal)
            for player in merits.keys() - results.keys()
        )
        ordered, rivals = sorted(results.values()), len(results) + missed - 1
        # A rival who is beaten gives two halves, and one who ties gives one.
        halves = self._halves[deal] = {
            merit: 2 * rivals + 1 - bisect_left(ordered, merit) - bisect_right(ordered, merit)
            for merit in ordered
        }
        if tournament.state.rules.format == "knockout":
            for player, attempt in tournament.attempts[deal].items():
                if attempt.ended and player in merits:
                    merits[player] = results.get(player, _NO_RESULT) - deal * _ROUND
        else:
            for player, merit in results.items():
                merits[player] += merit - halves[merit] * _HALF_POINT

    def _position(self, person: Person) -> tuple[int, int, str]:
        if person.id in self._merits:
            return 0, self._merits[person.id], person.name.casefold() + person.id
        return 1, person.status != "entered", person.name.casefold() + person.id


def note_ranks(tournament: Tournament, table: Table) -> None:
    """Keep the final ranks with the people, so that lists and seasons need no table."""
    ranks = {person.id: table.rank(person.id) for person in tournament.entrants()}
    holders = Counter(ranks.values())
    for person in tournament.entrants():
        rank = ranks[person.id]
        tied = rank is not None and holders[rank] > 1
        if (person.rank, person.tied) != (rank, tied):
            person.rank, person.tied = rank, tied
            tournament.save(person)


def _rank(player: str, merits: dict[str, int], ordered: list[int]) -> int | None:
    return bisect_left(ordered, merits[player]) + 1 if player in merits else None
