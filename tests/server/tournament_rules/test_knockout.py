"""Who goes through, with no server."""

import pytest

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.tournaments import Disqualify, Reinstate, StartRound
from tests.support.paper_tournaments import Paper

FOUR = ("Ada", "Bob", "Cy", "Di")
SCORES = {"Ada": 4, "Bob": 3, "Cy": 2, "Di": 1}


def in_round_one(deals=2):
    paper = Paper("knockout", *FOUR, deals=deals)
    paper.ask(StartRound)
    return paper


def test_those_who_never_played_go_out_first_and_are_not_ranked():
    paper = in_round_one(deals=6)
    paper.end_round(Ada=0, Bob=0)
    assert paper.through == ["Ada", "Bob"]
    assert paper.ranks == {"Ada": 1, "Bob": 1, "Cy": None, "Di": None}


def test_the_only_one_who_played_has_won_at_once():
    paper = in_round_one()
    paper.end_round(Cy=0)
    assert (paper.state.phase, paper.ranks["Cy"]) == ("finished", 1)


def test_a_finalist_who_does_not_come_is_second():
    paper = in_round_one()
    paper.end_round(**SCORES)
    paper.wait(30)
    paper.end_round(Bob=0)
    assert paper.ranks == {"Bob": 1, "Ada": 2, "Cy": 3, "Di": 4}


@pytest.mark.parametrize("facts", [{"entry": "withdrawn"}, {"deleted": True}])
def test_whoever_has_gone_by_the_cut_takes_no_place_and_ranks_below_those_who_go_on(facts):
    paper = in_round_one()
    paper.change_account("Ada", **facts)
    paper.end_round(**SCORES)
    assert paper.through == ["Bob", "Cy"]
    paper.wait(30)
    assert paper.ranks == {"Bob": 1, "Cy": 2, "Ada": 3, "Di": 4}


def test_a_place_that_a_correction_frees_in_the_break_is_filled_and_can_be_given_back():
    paper = in_round_one()
    paper.end_round(**SCORES)
    paper.ask(Disqualify, player="Ada")
    assert paper.through == ["Bob", "Cy"]
    assert paper.ask(Reinstate, player="Ada") is None
    assert paper.through == ["Ada", "Bob"]


def test_disqualifying_somebody_who_is_out_costs_nobody_a_place():
    paper = in_round_one(deals=6)
    paper.end_round(**SCORES)
    paper.ask(Disqualify, player="Di")
    assert paper.through == ["Ada", "Bob", "Cy"]


def test_reinstating_is_refused_while_the_knockout_goes_on_without_the_player():
    paper = in_round_one()
    paper.end_round(**SCORES)
    paper.ask(Disqualify, player="Ada")
    paper.wait(30)
    with pytest.raises(Refused, match="gone on without Ada"):
        paper.ask(Reinstate, player="Ada")
    paper.end_round(Bob=1, Cy=2)
    paper.ask(Reinstate, player="Ada")
    assert paper.ranks == {"Cy": 1, "Bob": 2, "Ada": 3, "Di": 4}
