from collections import Counter

import pytest

from samedeal_protocol import GAMES, Position, shuffle
from samedeal_server.solvers import beam, chateau, solve
from samedeal_server.solvers.lines import wins
from samedeal_server.solvers.solver import SOLVER_WEIGHTS
from tests.support.boards import board
from tests.support.brute_force import TooBig, can_win, chateau_endgame, german_endgame, played
from tests.support.lines import CHATEAU_WIN

CHATEAU, DOUBLE = GAMES["chateau"], GAMES["chateau-double"]
CHATEAUS = ["chateau", "chateau-double"]
GERMANS = [name for name, game in GAMES.items() if game.stock]


@pytest.mark.parametrize("name", CHATEAUS)
@pytest.mark.slow
def test_chateau_verdicts_agree_with_brute_force(name):
    verdicts = Counter()
    for seed in range(150):
        start = chateau_endgame(name, seed)
        verdict, moves, _ = chateau.search(chateau.layout_of(start), SOLVER_WEIGHTS, 100_000)
        assert verdict == ("won" if can_win(start) else "lost"), seed
        assert played(start, moves).won == (verdict == "won"), seed
        verdicts[verdict] += 1
    assert min(verdicts["won"], verdicts["lost"]) >= 20


@pytest.mark.slow
@pytest.mark.parametrize("name", CHATEAUS)
def test_pruning_leaves_a_winning_move_wherever_there_is_one(name):
    forced = 0
    for seed in range(150, 300):
        start = chateau_endgame(name, seed)
        steps = dict(chateau.steps(chateau.layout_of(start)))
        for move, layout in steps.items():
            after = chateau.layout_of(played(start, [move]))
            assert (layout[0], sorted(layout[1])) == (after[0], sorted(after[1])), seed
        if safe := start.safe_move():
            assert list(steps) == [safe], seed
            forced += 1
        assert any(can_win(played(start, [move])) for move in steps) == can_win(start), seed
    assert forced >= 20


def test_a_card_is_not_forced_home_while_another_may_need_to_lie_on_it():
    start = board("chateau", "5C | 3D 4D", foundations="4C 2D 4H 4S")
    assert {"1-f", "2-1"} <= dict(chateau.steps(chateau.layout_of(start))).keys()


def test_a_card_is_not_forced_into_the_place_that_its_twin_may_need():
    start = board("chateau-double", "5C | 4C 5C", foundations="4C 3C 4D 4D 4H 4H 4S 4S")
    assert {"1-f", "2-f"} <= dict(chateau.steps(chateau.layout_of(start))).keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", GERMANS)
def test_german_verdicts_agree_with_brute_force(name):
    verdicts = Counter()
    for seed in range(100):
        start, stock = german_endgame(name, seed, stock=2)
        try:
            truth = "won" if can_win(start, stock, limit=500) else "lost"
        except TooBig:
            continue
        found = beam.search(start, stock, 100_000)
        assert found.verdict == truth, seed
        verdicts[found.verdict] += 1
    assert min(verdicts["won"], verdicts["lost"]) >= 3


def test_a_whole_deal_that_is_called_lost_has_no_win():
    cards = shuffle(CHATEAU, "wall-936")
    found = solve(CHATEAU, cards)
    assert (found.verdict, found.moves) == ("lost", ())
    assert not can_win(Position(CHATEAU, cards).board)


def test_a_deal_that_another_solver_won_is_won_the_same_way_every_time():
    cards = shuffle(CHATEAU, CHATEAU_WIN.seed)
    found = solve(CHATEAU, cards)
    assert wins(CHATEAU, cards, found.moves)
    assert solve(CHATEAU, cards) == found


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("budget", [1, 30])
def test_the_verdict_is_unknown_when_the_budget_runs_out(name, budget):
    found = solve(GAMES[name], shuffle(GAMES[name], "short"), budget)
    assert (found.verdict, found.moves, found.positions) == ("unknown", (), budget)


@pytest.mark.slow
def test_the_default_budget_goes_past_20_000_positions():
    cards = shuffle(DOUBLE, "deep-2")
    assert solve(DOUBLE, cards, 20_000).verdict == "unknown"
    found = solve(DOUBLE, cards)
    assert found.positions > 20_000
    assert wins(DOUBLE, cards, found.moves)


def test_cards_that_are_not_the_pack_are_refused():
    with pytest.raises(ValueError, match="not the 52 cards of Chateau"):
        solve(CHATEAU, ["AC", *CHATEAU.pack[:-1]])
