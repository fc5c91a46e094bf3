"""Points, ranks and the knockout's cut, with no server."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samedeal_server.tournament_rules import knockout, progress
from tests.support.offline_tournaments import rows_of, with_results

RESULTS = st.none() | st.tuples(st.integers(0, 3), st.sampled_from([0, 5, 86_400_000]))


def test_first_two_seconds_and_a_fourth_get_three_one_and_a_half_and_none():
    tournament = with_results([[(9, 5)], [(7, 3)], [(7, 3)], [(7, 4)], [None]])
    rows = [(row.rank, row.points) for row in rows_of(tournament)]
    assert rows == [(1, 3), (2, 1.5), (2, 1.5), (4, 0), (None, 0)]
    assert [row.tied for row in rows_of(tournament)] == [False, True, True, False, False]


def test_a_deal_that_was_not_played_is_lost_only_once_it_cannot_be():
    tournament = with_results([[(1, 0), (1, 0)], [(2, 0), None]])
    assert [(row.name, row.points) for row in rows_of(tournament)] == [("P1", 1), ("P0", 0)]
    progress.settle(tournament, 2**50)
    assert [(row.name, row.points) for row in rows_of(tournament)] == [("P0", 1), ("P1", 1)]


@given(st.lists(st.lists(RESULTS, min_size=3, max_size=3), max_size=7))
def test_the_table_agrees_with_comparing_every_pair(results):
    tournament = with_results(results, deals=3)
    progress.settle(tournament, 2**50)
    field = {f"P{number}": own for number, own in enumerate(results) if any(own)}

    def earned(mine, theirs):
        if mine is None or theirs is None:
            return float(mine is not None)
        return 0.5 if mine == theirs else float((mine[0], -mine[1]) > (theirs[0], -theirs[1]))

    def total(name):
        rivals = [own for other, own in field.items() if other != name]
        points = sum(sum(map(earned, field[name], rival)) for rival in rivals)
        played = list(filter(None, field[name]))
        return points, sum(score for score, _ in played), -sum(ms for _, ms in played)

    expected = {n: (1 + sum(total(m) > total(n) for m in field), total(n)[0]) for n in field}
    assert {r.name: (r.rank, r.points) for r in rows_of(tournament) if r.rank} == expected


@pytest.mark.parametrize(
    ("players", "deals", "sizes"),
    [(1000, 6, [289, 84, 25, 8, 2]), (32, 5, [16, 8, 4, 2]), (4, 6, [3, 2]), (250, 2, [2])],
)
def test_a_knockout_drops_about_the_same_share_until_two_are_left(players, deals, sizes):
    found = []
    while players > 2:
        players = knockout.how_many_go_through(players, deals - len(found))
        found.append(players)
    assert found == sizes
