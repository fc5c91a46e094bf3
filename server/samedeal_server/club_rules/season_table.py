"""From the final ranks of a season's tournaments to its table. It may run in a thread."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from samedeal_protocol.messages.base import DELETED_NAME
from samedeal_protocol.messages.clubs import Season, SeasonRow, SeasonTournament
from samedeal_protocol.standings import shared_ranks
from samedeal_server.club_rules.seasons import running_totals, season_points, season_total
from samedeal_server.scoring.days import timestamp
from samedeal_server.tournament_rules.state import State

_CHARTED = 8
_WINNERS_NAMED = 3


class SeasonResults(NamedTuple):
    number: int
    started_ms: int
    ended_ms: int | None
    best: int | None
    # Each of its tournaments, with the final ranks by player. The first to finish comes first.
    tournaments: Sequence[tuple[State, dict[str, int]]]
    names: Mapping[str, str]
    bots: Mapping[str, int]  # When each became one, or 0 if it always was.


class SeasonTable:
    """It is worked out once, for all who are shown it."""

    def __init__(self, season: SeasonResults) -> None:
        names = {player: name or DELETED_NAME for player, name in season.names.items()}
        counted: list[SeasonTournament] = []
        # A player's points in each tournament. Whoever played has some.
        earned = {player: [0 for _ in season.tournaments] for player in names}
        for state, ranks in season.tournaments:
            people = _people(ranks, season.bots, season.ended_ms)
            field = _people(ranks, season.bots, state.finished_ms)
            if people and (points := _points(people, field)):
                number = len(counted)
                for player, rank in people.items():
                    earned[player][number] = points[rank]
                winners = sorted([names[player] for player, rank in ranks.items() if rank == 1])
                ended = timestamp(state.finished_ms or 0)
                counted.append(
                    SeasonTournament(state.code, state.name, ended, winners[:_WINNERS_NAMED])
                )
        earned = {player: own[: len(counted)] for player, own in earned.items() if any(own)}
        totals = {player: season_total(own, season.best) for player, own in earned.items()}
        order = sorted(totals, key=lambda id: (-totals[id], names[id].casefold(), id))
        places = shared_ranks(-totals[player] for player in order)
        rows = [
            SeasonRow(
                player=player,
                name=names[player],
                rank=places[-totals[player]],
                points=totals[player],
                played=len(counted) - earned[player].count(0),
                totals=running_totals(earned[player], season.best) if index < _CHARTED else [],
            )
            for index, player in enumerate(order)
        ]
        self._earned = earned
        self._shared = Season(
            number=season.number,
            started_at=timestamp(season.started_ms),
            ended_at=None if season.ended_ms is None else timestamp(season.ended_ms),
            best=season.best,
            rows=rows,
            tournaments=counted,
        )

    def shown_to(self, viewer: str) -> Season:
        shared = self._shared
        own = running_totals(self._earned.get(viewer, ()), shared.best)
        rows = [replace(row, totals=own) if row.player == viewer else row for row in shared.rows]
        return replace(shared, rows=rows)


def _points(people: dict[str, int], field: dict[str, int]) -> dict[int, int]:
    """Whoever has become a bot since leaves the field, and that takes no points from the others."""
    now = season_points(people.values())
    if len(field) == len(people):
        return now
    then = season_points(field.values())
    return then | {rank: points for rank, points in now.items() if points > then[rank]}


def _people(ranks: dict[str, int], bots: Mapping[str, int], at_ms: int | None) -> dict[str, int]:
    """The ranks of those who were not bots at that time or, without one, are not now."""
    people = ranks.copy()
    for bot, since_ms in bots.items():
        if at_ms is None or since_ms < at_ms:
            people.pop(bot, None)
    return people
