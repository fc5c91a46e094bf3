"""Who goes through, with no server."""

import pytest

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.tournaments import Disqualify, Reinstate, StartRound
from tests.support.offline_tournaments import OfflineTournament, refusal_of

FOUR = ("Ada", "Bob", "Cy", "Di")
SCORES = {"Ada": 4, "Bob": 3, "Cy": 2, "Di": 1}


def in_round_one(deals=2):
    night = OfflineTournament("knockout", *FOUR, deals=deals)
    night.ask(StartRound)
    return night


def test_those_who_never_played_go_out_first_and_are_not_ranked():
    night = in_round_one(deals=6)
    night.end_round(Ada=0, Bob=0)
    assert night.through == ["Ada", "Bob"]
    assert night.ranks == {"Ada": 1, "Bob": 1, "Cy": None, "Di": None}


def test_the_only_one_who_played_has_won_at_once():
    night = in_round_one()
    night.end_round(Cy=0)
    assert (night.state.phase, night.ranks["Cy"]) == ("finished", 1)


def test_the_final_is_known_once_two_are_through_and_stays_so_if_one_of_them_leaves():
    night = in_round_one(deals=6)
    night.withdraw("Cy")
    night.withdraw("Di")
    assert night.view("Ada").final_round is None
    night.end_round(**SCORES)
    assert night.view("Ada").final_round == 2
    night.wait(30)
    night.withdraw("Bob")
    assert night.view("Ada").final_round == 2


def test_a_last_round_that_a_tie_has_filled_with_three_is_no_final():
    night = in_round_one()
    night.end_round(Ada=4, Bob=3, Cy=3, Di=1)
    assert night.view("Ada").final_round is None
    night.wait(30)
    assert (night.view("Ada").round, night.view("Ada").final_round) == (2, None)


def test_a_finalist_who_does_not_come_is_second():
    night = in_round_one()
    night.end_round(**SCORES)
    night.wait(30)
    night.end_round(Bob=0)
    assert night.ranks == {"Bob": 1, "Ada": 2, "Cy": 3, "Di": 4}


@pytest.mark.parametrize("facts", [{"entry": "withdrawn"}, {"deleted": True}])
def test_whoever_has_gone_by_the_cut_takes_no_place_and_ranks_below_those_who_go_on(facts):
    night = in_round_one()
    night.change_account("Ada", **facts)
    night.end_round(**SCORES)
    assert night.through == ["Bob", "Cy"]
    night.wait(30)
    assert night.ranks == {"Bob": 1, "Cy": 2, "Ada": 3, "Di": 4}


def test_a_place_that_a_correction_frees_in_the_break_is_filled_and_can_be_given_back():
    night = in_round_one()
    night.end_round(**SCORES)
    night.ask(Disqualify, player="Ada")
    assert night.through == ["Bob", "Cy"]
    assert night.ask(Reinstate, player="Ada") is None
    assert night.through == ["Ada", "Bob"]


def test_disqualifying_somebody_who_is_out_costs_nobody_a_place():
    night = in_round_one(deals=6)
    night.end_round(**SCORES)
    night.ask(Disqualify, player="Di")
    assert night.through == ["Ada", "Bob", "Cy"]


def test_reinstating_is_refused_while_the_knockout_goes_on_without_the_player():
    night = in_round_one()
    night.end_round(**SCORES)
    night.ask(Disqualify, player="Ada")
    night.wait(30)
    with pytest.raises(Refused, match="gone on without Ada"):
        night.ask(Reinstate, player="Ada")
    night.end_round(Bob=1, Cy=2)
    night.ask(Reinstate, player="Ada")
    assert night.ranks == {"Cy": 1, "Bob": 2, "Ada": 3, "Di": 4}


def test_all_who_tie_at_the_cut_stay_and_places_go_by_the_round():
    night = OfflineTournament("knockout", "Ada", "Bob", "Cy", "Di", deals=2)
    night.ask(StartRound)
    assert refusal_of(night.enter, "Oz").code == "forbidden"
    night.end_round(Ada=9, Bob=2, Cy=2, Di=1)
    night.wait(night.state.break_s)
    assert list(night.tournament.attempts[2]) == ["Ada", "Bob", "Cy"]
    night.end_round(Ada=0, Bob=1, Cy=2)
    assert night.state.phase == "finished"
    assert night.table("name", "rank") == [("Cy", 1), ("Bob", 2), ("Ada", 3), ("Di", 4)]
    assert night.table("status")[3] == "out"


def test_the_final_is_kept_after_a_disqualification_and_can_be_a_walkover():
    night = OfflineTournament("knockout", "Ada", "Bob", "Cy", by="Ada", deals=3)
    night.ask(StartRound)
    night.ask(Disqualify, player="Cy")
    night.end_round(Ada=1, Bob=2, Cy=0)
    assert night.state.phase == "running"
    night.withdraw("Bob")
    night.wait(night.state.break_s)
    assert night.state.phase == "finished"
    assert night.table("name", "rank") == [("Ada", 1), ("Bob", 2), ("Cy", None)]
