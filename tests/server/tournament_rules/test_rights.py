"""What officials may do, and what clients are told of it, with no server."""

from copy import deepcopy

import pytest

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.chat import Appoint
from samedeal_protocol.messages.tournaments import (
    CloseTournament,
    Disqualify,
    EditTournament,
    EndRound,
    EnterBot,
    Reinstate,
    StartRound,
)
from samedeal_server.tournament_rules import orders, progress
from tests.support.paper_tournaments import Paper

HOUR_S = 3600


def challenge():
    """Ada has lost the one deal that both have played, and Bob has two left."""
    paper = Paper("anytime", "Ada", "Bob", by="Ada", seats=2)
    paper.play_alone("Ada", 1, 1, 1)
    paper.play_alone("Bob", 2)
    return paper


def missed_evening():
    """Cy has the only deal to make up."""
    paper = Paper("rounds", "Ada", "Bob", "Cy", deals=1, open_s=24 * HOUR_S)
    paper.ask(StartRound, absent={"Cy"})
    return paper


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (CloseTournament, {}),
        (EditTournament, {"open_s": 1}),
        (EditTournament, {"open_s": 2 * HOUR_S}),
        (Disqualify, {"player": "Bob"}),
    ],
)
@pytest.mark.parametrize("by", ["Ada", "Helper"])
def test_a_challenger_cannot_take_the_friends_deals_away(kind, fields, by):
    paper = challenge()
    paper.ask(Appoint, player="Helper", role="official")
    with pytest.raises(Refused, match=r"Bob still has|neither side"):
        paper.ask(kind, by=by, **fields)
    assert (paper.ranks["Bob"], paper.view("Bob").you.playable) == (1, [2, 3])


def test_withdrawing_first_does_not_let_a_challenger_close():
    paper = challenge()
    paper.withdraw("Ada")
    with pytest.raises(Refused, match="Bob still has"):
        paper.ask(CloseTournament)


def test_a_challenge_that_nobody_took_up_can_be_closed():
    paper = Paper("anytime", "Ada", by="Ada", seats=2)
    paper.play_alone("Ada", 1)
    paper.ask(CloseTournament)
    assert paper.state.phase == "finished"


def test_an_organiser_who_plays_can_close_only_when_no_rival_has_a_deal_in_hand():
    paper = Paper("anytime", "Ada", "Bob", "Cy", by="Ada")
    paper.play_alone("Ada", 1, 1)
    paper.play_alone("Bob", 2)
    with pytest.raises(Refused, match="Bob still has"):
        paper.ask(CloseTournament)
    paper.play_alone("Bob", 2)
    paper.ask(CloseTournament)
    assert paper.ranks == {"Bob": 1, "Ada": 2, "Cy": None}


@pytest.mark.parametrize("open_s", [0, 1, 899])
@pytest.mark.parametrize("ended", [False, True])
def test_an_edit_leaves_time_for_a_deal_that_is_to_be_made_up(open_s, ended):
    paper = missed_evening()
    if ended:
        paper.end_round(Ada=1, Bob=2)
    with pytest.raises(Refused, match="leaves Cy too little time to play a deal"):
        paper.ask(EditTournament, open_s=open_s)
    paper.ask(EditTournament, open_s=HOUR_S)
    assert (paper.state.open_s, paper.state.closed) == (HOUR_S, False)


def test_an_official_who_will_make_a_deal_up_cannot_end_its_round():
    paper = missed_evening()
    paper.ask(Appoint, player="Cy", role="official")
    with pytest.raises(Refused, match="can still play"):
        paper.ask(EndRound, by="Cy")


def test_an_official_who_ended_a_round_cannot_enter_to_make_it_up():
    paper = missed_evening()
    paper.ask(EndRound)
    paper.end_round()
    with pytest.raises(Refused, match="You ended round 1 early"):
        paper.enter("Oz")


@pytest.mark.parametrize("disqualified", [False, True])
def test_a_leader_who_steps_out_cannot_end_the_rivals_next_round(disqualified):
    paper = Paper("rounds", "Ada", "Bob", "Cy", by="Ada")
    paper.ask(StartRound)
    paper.end_round(Ada=3, Bob=2, Cy=1)
    paper.ask(Disqualify, player="Ada") if disqualified else paper.withdraw("Ada")
    paper.ask(StartRound)
    with pytest.raises(Refused, match="played against"):
        paper.ask(EndRound)


def test_an_official_who_is_out_of_a_knockout_can_end_its_final():
    paper = Paper("knockout", "Ada", "Bob", "Oz", deals=2)
    paper.ask(StartRound)
    paper.end_round(Ada=3, Bob=2, Oz=1)
    paper.ask(StartRound)
    paper.ask(EndRound)
    assert paper.log[-1] == "Oz ended round 2"


def test_a_challengers_helper_cannot_end_the_round():
    paper = Paper("rounds", "Ada", "Bob", by="Ada", seats=2)
    paper.ask(Appoint, player="Helper", role="official")
    paper.ask(StartRound)
    with pytest.raises(Refused, match="neither side"):
        paper.ask(EndRound, by="Helper")


@pytest.mark.parametrize("starts_in_s", [None, 60])
def test_a_challenger_cannot_shorten_the_friends_week_before_playing_either(starts_in_s):
    paper = Paper("anytime", "Ada", "Bob", by="Ada", seats=2, starts_in_s=starts_in_s)
    with pytest.raises(Refused, match="Bob still has"):
        paper.ask(EditTournament, open_s=HOUR_S)


def test_an_edit_before_the_start_leaves_entrants_time_to_play():
    paper = Paper("anytime", "Ada", starts_in_s=60)
    with pytest.raises(Refused, match="leaves Ada too little time"):
        paper.ask(EditTournament, open_s=1)


def test_no_flood_of_edits_pushes_a_disqualification_out_of_the_log():
    paper = Paper("rounds", "Ada", "Bob")
    paper.ask(Disqualify, player="Bob")
    for number in range(300):
        paper.ask(EditTournament, name=f"Night {number}")
    log = paper.log
    assert (len(log), log[0]) == (200, "Oz disqualified Bob")
    assert log[-1] == "Oz changed the name to Night 299"


@pytest.mark.parametrize(("format", "entrants"), [("knockout", ["Ada"]), ("rounds", [])])
def test_a_start_without_players_is_refused_and_uses_nothing_up(format, entrants):
    paper = Paper(format, *entrants)
    with pytest.raises(Refused, match="needs"):
        paper.ask(StartRound)
    paper.enter("Bob")
    paper.ask(StartRound)
    assert list(paper.tournament.attempts[1]) == [*entrants, "Bob"]


@pytest.mark.parametrize(("format", "entrants"), [("knockout", ["Ada"]), ("rounds", [])])
def test_a_start_that_falls_due_waits_six_hours_for_players(format, entrants):
    paper = Paper(format, *entrants, starts_in_s=60)
    paper.wait(120)
    assert "needs" in paper.view("Oz").waiting
    assert progress.due_ms(paper.tournament, paper.now_ms) > paper.now_ms
    forsaken = deepcopy(paper)
    forsaken.wait(6 * HOUR_S)
    assert forsaken.view("Oz").called_off
    paper.enter("Bob")
    paper.wait(1)
    assert "Bob" in paper.tournament.attempts[1]


@pytest.mark.parametrize(("facts", "hours"), [({"deleted": True}, 0), ({"banned": True}, 24)])
def test_a_tournament_that_nobody_can_start_is_called_off(facts, hours):
    paper = Paper("rounds", "Ada")
    paper.change_account("Oz", **facts)
    assert paper.state.called_off == (hours == 0)
    paper.wait(hours * HOUR_S)
    assert paper.state.called_off


def test_a_tournament_is_kept_if_its_organiser_is_unbanned_or_left_an_official():
    unbanned, staffed = Paper("rounds", "Ada"), Paper("rounds", "Ada")
    unbanned.change_account("Oz", banned=True)
    unbanned.change_account("Oz", banned=False)
    staffed.ask(Appoint, player="Ada", role="official")
    staffed.change_account("Oz", deleted=True)
    for paper in (unbanned, staffed):
        paper.wait(48 * HOUR_S)
        assert not paper.state.closed


@pytest.mark.parametrize("fact", ["deleted", "bot"])
def test_a_full_tournament_whose_players_can_never_return_finishes(fact):
    paper = Paper("anytime", "Ada", "Bob", seats=2)
    for name in ("Ada", "Bob"):
        paper.play_alone(name, 1)
        assert not paper.state.closed
        paper.change_account(name, **{fact: True})
    assert paper.state.phase == "finished"


def test_reinstating_says_what_it_cannot_give_back():
    paper = Paper("rounds", "Ada", "Bob")
    paper.ask(Disqualify, player="Ada")
    paper.ask(StartRound)
    assert paper.ask(Reinstate, player="Ada") == "Ada has missed round 1"
    assert paper.log[-1] == "Oz reinstated Ada, who has missed round 1"


@pytest.mark.parametrize(("fact", "cause"), [("banned", "is banned"), ("bot", "is a bot")])
def test_an_official_cannot_reinstate_whom_the_server_has_shut_out(fact, cause):
    paper = Paper("rounds", "Ada", "Bob")
    paper.change_account("Ada", **{fact: True})
    with pytest.raises(Refused, match=cause):
        paper.ask(Reinstate, player="Ada")
    assert paper.through == ["Bob"]


def test_an_official_cannot_reinstate_themselves():
    paper = Paper("rounds", "Ada", "Bob")
    paper.ask(Appoint, player="Ada", role="official")
    paper.ask(Disqualify, player="Ada")
    with pytest.raises(Refused, match="about you"):
        paper.ask(Reinstate, player="Ada", by="Ada")


def test_a_seat_that_was_taken_during_a_ban_is_not_held_twice():
    paper = Paper("rounds", "Ada", "Bob", seats=2)
    paper.change_account("Ada", banned=True)
    paper.enter("Cy")
    paper.change_account("Ada", banned=False)
    assert paper.through == ["Bob", "Cy"]


def test_an_order_to_end_a_seat_stands_until_its_room_confirms_it():
    paper = Paper("rounds", "Ada", "Bob")
    paper.ask(StartRound)
    paper.ask(Disqualify, player="Ada", reason="A solver")
    (order,) = orders.seats_to_end(paper.tournament)
    assert order.command.message == "You were disqualified from Paper: A solver"
    assert progress.due_ms(paper.tournament, 0) == 1000
    orders.confirm(paper.tournament, [order])
    assert orders.seats_to_end(paper.tournament) == []
    paper.ask(Reinstate, player="Ada")
    assert [each.command.disqualified for each in orders.seats_to_end(paper.tournament)] == [False]


def stages():
    yield Paper("rounds")
    yield Paper("knockout", "Oz")
    yield Paper("anytime", "Ada", starts_in_s=60)
    yield challenge()
    for entrants in (["Ada", "Bob"], ["Ada", "Oz", "Bob"]):
        paper = Paper("knockout", *entrants)
        paper.ask(StartRound)
        yield deepcopy(paper)
        paper.end_round(Ada=1, Bob=2, Oz=3)
        yield paper


@pytest.mark.parametrize("paper", list(stages()))
@pytest.mark.parametrize("kind", [StartRound, EndRound, CloseTournament, EnterBot])
def test_clients_are_told_of_exactly_the_requests_that_would_be_carried_out(paper, kind):
    for name in (paper.organiser, "Bob"):
        trial = deepcopy(paper)
        try:
            trial.ask(kind, by=name)
        except Refused:
            assert trial.log == paper.log
        assert (kind.__struct_config__.tag in paper.view(name).you.can) == (trial.log != paper.log)
