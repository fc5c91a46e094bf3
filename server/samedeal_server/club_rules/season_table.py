"""From the final ranks of a season's tournaments to its table. It may run in a thread."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import compress, count
from typing import NamedTuple

from msgspec.structs import replace

from samedeal_protocol.messages.base import DELETED_NAME
from samedeal_protocol.messages.clubs import Season, SeasonRow, SeasonTournament
from samedeal_protocol.standings import shared_ranks
from samedeal_server.club_rules.seasons import running_totals, season_points, season_total
from samedeal_server.scoring.days import timestamp
from samedeal_server.tournament_rules.final_results import Ranking
from samedeal_server.tournament_rules.state import State

_CHARTED = 8
_WINNERS_NAMED = 3


class SeasonResults(NamedTuple):
    number: int
    started_ms: int
    ended_ms: int | None
    best: int | None
    tournaments: Sequence[tuple[State, Ranking]]  # The first to finish comes first.
    names: Mapping[str, str]
    bots: Mapping[str, int]  # When each became one, or 0 if it always was.


class _Column(NamedTuple):
    """What one tournament gave each player, by their number. Whoever played has 10 to 110."""

    ranking: Ranking
    points: bytearray


class SeasonTable:
    """It is worked out once, for all who are shown it."""

    def __init__(self, season: SeasonResults, earlier: "SeasonTable | None" = None) -> None:
        """Tournaments that rank as they did in an `earlier` table are not scored again."""
        names = {player: name or DELETED_NAME for player, name in season.names.items()}
        self._bots = season.bots, season.ended_ms
        if earlier and earlier._bots != self._bots:
            earlier = None
        players: list[str] = list({**(earlier._numbers if earlier else {}), **names})
        self._numbers: dict[str, int] = dict(zip(players, count()))
        self._columns: dict[str, _Column] = {}
        counted, columns = [], []
        for state, ranking in season.tournaments:
            column = earlier._columns.get(state.code) if earlier else None
            if column is None or column.ranking != ranking:
                column = self._score(season, state, ranking)
            self._columns[state.code] = column
            if any(column.points):
                columns.append(column.points.ljust(len(players), b"\0"))
                winners = sorted(names[player] for player in ranking.winners)
                ended = timestamp(state.finished_ms or 0)
                counted.append(
                    SeasonTournament(state.code, state.name, ended, winners[:_WINNERS_NAMED])
                )
        grid = b"".join(columns)
        earned = {player: grid[number :: len(players)] for number, player in enumerate(players)}
        earned = {player: row for player, row in earned.items() if any(row)}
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
        own = running_totals(self._earned.get(viewer, b""), shared.best)
        rows = [replace(row, totals=own) if row.player == viewer else row for row in shared.rows]
        return replace(shared, rows=rows)

    def _score(self, season: SeasonResults, state: State, ranking: Ranking) -> _Column:
        numbers, column = self._numbers, bytearray(len(self._numbers))
        people, points = _points(ranking, season.bots, state.finished_ms, season.ended_ms)
        for player, own in zip(people, points, strict=False):  # A small field has no points.
            column[numbers[player]] = own
        return _Column(ranking, column)


def _points(
    ranking: Ranking, bots: Mapping[str, int], finished_ms: int | None, ended_ms: int | None
) -> tuple[list[str], Sequence[int]]:
    """The people of a tournament, and their points.

    Whoever has become a bot since leaves the field, and that takes no points from the others.
    """
    players = ranking.players
    places = compress(count(), map(bots.__contains__, players)) if bots else ()
    since = {place: bots[players[place]] for place in places}
    earlier, now = _bots_at(since, finished_ms), _bots_at(since, ended_ms)
    then = season_points(ranking.without(earlier))
    if not (later := [place for place in now if place not in earlier]) or not then:
        return ranking.without(earlier).players, then
    for place in reversed(later):
        del then[place - bisect_left(earlier, place)]
    ranking = ranking.without(sorted(earlier + later))
    pairs = zip(then, season_points(ranking) or then, strict=True)
    return ranking.players, [before if before > after else after for before, after in pairs]


def _bots_at(since: Mapping[int, int], at_ms: int | None) -> list[int]:
    """The places of those who were bots at that time or, without one, are now."""
    return [place for place, since_ms in since.items() if at_ms is None or since_ms < at_ms]
