from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from samedeal_server.club_rules.season_table import SeasonResults, SeasonTable
from samedeal_server.club_rules.seasons import running_totals, season_total
from samedeal_server.tournament_rules.final_results import FinalResults, Ranking
from tests.support.offline_tournaments import OfflineTournament

FINISHED_MS, SEASON_ENDED_MS = 10, 20
PLAYERS = st.sampled_from("ABCDEFG")


def points_among(ranks, bots, at_ms):
    field = {player: rank for player, rank in ranks.items() if bots.get(player, at_ms) >= at_ms}
    if len(field) < 3:
        return dict.fromkeys(field, 0)
    halves = {p: sum((field[p] < r) + (field[p] <= r) for r in field.values()) - 1 for p in field}
    return {player: 10 + 50 * halves[player] // (len(field) - 1) for player in field}


@given(
    st.dictionaries(PLAYERS, st.integers(1, 4), min_size=4),
    st.dictionaries(PLAYERS, st.sampled_from([5, 15, 25]), max_size=4),
)
def test_a_bot_leaves_a_field_with_ties_at_no_cost_to_the_others(ranks, bots):
    state = OfflineTournament("rounds").state
    state.finished_ms = FINISHED_MS
    ranking = FinalResults.by_ranks(dict(sorted(ranks.items(), key=lambda item: item[1]))).whole
    names = {player: player for player in ranks}
    season = SeasonResults(1, 0, SEASON_ENDED_MS, None, [(state, ranking)], names, bots)

    then, now = (points_among(ranks, bots, ms) for ms in (FINISHED_MS, SEASON_ENDED_MS))
    expected = {player: max(then[player], now[player]) for player in now if then[player]}
    assert {row.player: row.points for row in SeasonTable(season).shown_to("").rows} == expected


@given(st.lists(st.sampled_from([0, 10, 11, 60, 109, 110])), st.none() | st.integers(1, 6))
def test_only_the_best_results_count_in_a_total_and_in_each_total_on_the_way(points, best):
    totals = [sum(sorted(points[:held], reverse=True)[:best]) for held in range(len(points) + 1)]
    assert season_total(bytes(points), best) == totals[-1]
    assert running_totals(bytes(points), best) == totals[1:]


FIELDS = st.lists(PLAYERS, unique=True)
SEASONS = st.tuples(
    st.dictionaries(st.sampled_from("123"), st.sampled_from(["ABC", "GFED", "AB"]) | FIELDS),
    st.sampled_from([{}, {"A": 5}, {"A": 15}]),
    st.sampled_from([None, 2]),
)


@given(st.lists(SEASONS, min_size=2, max_size=4))
def test_a_table_is_the_same_whatever_earlier_one_it_is_given(seasons):
    state, table = OfflineTournament("rounds").state, None
    for fields, bots, best in seasons:
        held = [
            (replace(state, code=code, finished_ms=FINISHED_MS), Ranking(list(field), []))
            for code, field in fields.items()
        ]
        names = {player: player for field in fields.values() for player in field}
        season = SeasonResults(1, 0, None, best, held, names, bots)
        table = SeasonTable(season, table)
        assert table.shown_to("B") == SeasonTable(season).shown_to("B")
