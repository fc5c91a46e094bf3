"""From the final ranks of a season's tournaments to its table. It may run in a thread."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from samedeal_protocol.messages.base import DELETED_NAME
from samedeal_protocol.messages.clubs import Season, SeasonRow, SeasonTournament
from samedeal_protocol.standings import shared_ranks
from samedeal_server.club_rules.seasons import season_points, season_total
from samedeal_server.scoring.days import timestamp
from samedeal_server.tournament_rules.state import State

_CHARTED = 8
_WINNERS_NAMED = 3


class SeasonResults(NamedTuple):
    number: int
    started_ms: int
    ended_ms: int | None
    best: int | None
    states: Iterable[State]  # Of its tournaments, with the first to finish first.
    # Each entrant's in each of those: the tournament, player, name and rank, and whether the
    # player was a person when the tournament finished, and when the season ended or now.
    ranks: Sequence[Sequence[Any]]


def season_table(season: SeasonResults, viewer: str) -> Season:
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    fields: dict[str, dict[str, int]] = defaultdict(dict)  # As each tournament finished.
    firsts: dict[str, list[str]] = defaultdict(list)
    names = {}
    for code, player, name, rank, was_person, is_person in season.ranks:
        names[player] = name or DELETED_NAME
        if was_person:
            fields[code][player] = rank
        if is_person:
            ranks[code][player] = rank
        if rank == 1:
            firsts[code].append(names[player])
    counted, evenings = [], []
    for state in season.states:
        if points := _points(ranks[state.code], fields[state.code]):
            winners, ended = sorted(firsts[state.code]), timestamp(state.finished_ms or 0)
            counted.append(
                SeasonTournament(state.code, state.name, ended, winners[:_WINNERS_NAMED])
            )
            evenings.append(points)
    earned: dict[str, list[int]] = defaultdict(list)
    for points in evenings:
        for player in points:
            earned[player].append(points[player])
    totals = {player: season_total(own, season.best) for player, own in earned.items()}
    order = sorted(totals, key=lambda player: (-totals[player], names[player].casefold(), player))
    places = shared_ranks(-totals[player] for player in order)

    def row(index: int, player: str) -> SeasonRow:
        own, charted = earned[player], index < _CHARTED or player == viewer
        played = accumulate(1 if player in points else 0 for points in evenings) if charted else ()
        so_far = [season_total(own[:count], season.best) for count in played]
        return SeasonRow(
            player, names[player], places[-totals[player]], totals[player], len(own), so_far
        )

    ended_at = None if season.ended_ms is None else timestamp(season.ended_ms)
    rows = [row(index, player) for index, player in enumerate(order)]
    return Season(season.number, timestamp(season.started_ms), ended_at, season.best, rows, counted)


def _points(ranks: dict[str, int], field: dict[str, int]) -> dict[str, int]:
    """Whoever has become a bot since leaves the field, and that takes no points from the others."""
    now = season_points(ranks)
    then = now if field == ranks else season_points(field)
    return {p: max(now.get(p, 0), then.get(p, 0)) for p in ranks if p in now or p in then}
