import os
import subprocess
import sys
from functools import cache

import pytest

from samedeal_protocol import GAMES, Position, shuffle
from samedeal_server.solvers import GRADES, solve, winnable, winnable_deal
from samedeal_server.solvers.bots import CHATEAU_STYLES, GERMAN_STYLES
from samedeal_server.solvers.grades import CHATEAU_PANEL, GERMAN_PANEL
from samedeal_server.solvers.players import score
from samedeal_server.solvers.search import Solution
from samedeal_server.solvers.steering import STEERER
from tests.benchmarks.deals import STRONG


@cache
def first(name, grade):
    attempts = (winnable_deal(GAMES[name], str(seed), grade) for seed in range(300))
    return next(made.deal for made in attempts if made and made.grade == grade)


def replayed(game, cards, moves):
    position = Position(game, cards)
    for move in moves:
        position.play(move)
    return position.board


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_winnable_deal_is_the_whole_pack_and_its_proof_wins(name):
    game, deal = GAMES[name], first(name, "medium")
    assert deal.kind == "winnable"
    assert sorted(deal.cards) == sorted(game.pack)
    assert replayed(game, deal.cards, deal.proof).won


@pytest.mark.slow
@pytest.mark.parametrize("name", ["german", "german-down-redeal", "chateau", "chateau-double"])
def test_the_solver_wins_a_winnable_deal_by_the_real_rules(name):
    game, deal = GAMES[name], first(name, "medium")
    assert replayed(game, deal.cards, solve(game, deal.cards).moves).won


@pytest.mark.parametrize("name", GAMES)
def test_only_the_stock_differs_from_the_shuffle_of_the_seed(name):
    game, deal = GAMES[name], first(name, "medium")
    shuffled = shuffle(game, deal.seed)
    assert deal.cards[: game.dealt] == shuffled[: game.dealt]
    assert (deal.cards != shuffled) == bool(game.stock)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["german", "chateau"])
@pytest.mark.parametrize(("grade", "winners"), [("easy", {3}), ("medium", {1, 2}), ("hard", {0})])
def test_a_grade_counts_the_winners_of_the_panel(name, grade, winners):
    game, cards = GAMES[name], first(name, grade).cards
    panel = GERMAN_PANEL if game.stock else CHATEAU_PANEL
    assert [score(judge, game, cards) for judge in panel].count(game.goal) in winners


@pytest.mark.slow
@pytest.mark.parametrize("name", ["german-redeal", "chateau"])
def test_a_seed_gives_the_same_deal_in_another_process(name):
    deal = first(name, "medium")
    code = (
        "from samedeal_protocol import GAMES; from samedeal_server.solvers import winnable_deal;"
        f"print(winnable_deal(GAMES[{name!r}], {deal.seed!r}, 'medium').deal)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == str(deal)


@pytest.mark.parametrize("aim", GRADES)
def test_a_shuffle_that_cannot_be_won_gives_no_deal(aim):
    assert winnable_deal(GAMES["chateau"], "wall-936", aim) is None


def test_a_line_that_the_rules_refuse_is_never_passed_off(monkeypatch):
    monkeypatch.setattr(winnable, "solve", lambda *_: Solution("won", ("1-1",), 1))
    with pytest.raises(AssertionError, match="rules refuse"):
        winnable_deal(GAMES["chateau"], "any", "medium")


def test_steering_grading_bots_and_the_benchmark_share_no_settings():
    house = [style for styles in GERMAN_STYLES.values() for style in styles]
    planners = [p for p in (STEERER, STRONG, *GERMAN_PANEL, *house) if hasattr(p, "space")]
    assert len({(p.space, p.variety, p.fade) for p in planners}) == len(planners)
    tastes = {style.weights for styles in CHATEAU_STYLES.values() for style in styles}
    assert tastes.isdisjoint(judge.weights for judge in CHATEAU_PANEL)
