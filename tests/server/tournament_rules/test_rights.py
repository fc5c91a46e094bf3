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
from tests.support.offline_tournaments import OfflineTournament

HOUR_S = 3600


def challenge():
    """Ada has lost the one deal that both have played, and Bob has two left."""
    night = OfflineTournament("anytime", "Ada", "Bob", by="Ada", seats=2)
    night.play_alone("Ada", 1, 1, 1)
    night.play_alone("Bob", 2)
    return night


def missed_evening():
    """Cy has the only deal to make up."""
    night = OfflineTournament("rounds", "Ada", "Bob", "Cy", deals=1, open_s=24 * HOUR_S)
    night.ask(StartRound, absent={"Cy"})
    return night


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
    night = challenge()
    night.ask(Appoint, player="Helper", role="official")
    with pytest.raises(Refused, match=r"Bob still has|neither side"):
        night.ask(kind, by=by, **fields)
    assert (night.ranks["Bob"], night.view("Bob").you.playable) == (1, [2, 3])


def test_withdrawing_first_does_not_let_a_challenger_close():
    night = challenge()
    night.withdraw("Ada")
    with pytest.raises(Refused, match="Bob still has"):
        night.ask(CloseTournament)


def test_a_challenge_that_nobody_took_up_can_be_closed():
    night = OfflineTournament("anytime", "Ada", by="Ada", seats=2)
    night.play_alone("Ada", 1)
    night.ask(CloseTournament)
    assert night.state.phase == "finished"


def test_an_organiser_who_plays_can_close_only_when_no_rival_has_a_deal_in_hand():
    night = OfflineTournament("anytime", "Ada", "Bob", "Cy", by="Ada")
    night.play_alone("Ada", 1, 1)
    night.play_alone("Bob", 2)
    with pytest.raises(Refused, match="Bob still has"):
        night.ask(CloseTournament)
    night.play_alone("Bob", 2)
    night.ask(CloseTournament)
    assert night.ranks == {"Bob": 1, "Ada": 2, "Cy": None}


@pytest.mark.parametrize("open_s", [0, 1, 899])
@pytest.mark.parametrize("ended", [False, True])
def test_an_edit_leaves_time_for_a_deal_that_is_to_be_made_up(open_s, ended):
    night = missed_evening()
    if ended:
        night.end_round(Ada=1, Bob=2)
    with pytest.raises(Refused, match="leaves Cy too little time to play a deal"):
        night.ask(EditTournament, open_s=open_s)
    night.ask(EditTournament, open_s=HOUR_S)
    assert (night.state.open_s, night.state.closed) == (HOUR_S, False)


def test_an_official_who_will_make_a_deal_up_cannot_end_its_round():
    night = missed_evening()
    night.ask(Appoint, player="Cy", role="official")
    with pytest.raises(Refused, match="can still play"):
        night.ask(EndRound, by="Cy")


def test_an_official_who_ended_a_round_cannot_enter_to_make_it_up():
    night = missed_evening()
    night.ask(EndRound)
    night.end_round()
    with pytest.raises(Refused, match="You ended round 1 early"):
        night.enter("Oz")


@pytest.mark.parametrize("disqualified", [False, True])
def test_a_leader_who_steps_out_cannot_end_the_rivals_next_round(disqualified):
    night = OfflineTournament("rounds", "Ada", "Bob", "Cy", by="Ada")
    night.ask(StartRound)
    night.end_round(Ada=3, Bob=2, Cy=1)
    night.ask(Disqualify, player="Ada") if disqualified else night.withdraw("Ada")
    night.ask(StartRound)
    with pytest.raises(Refused, match="played against"):
        night.ask(EndRound)


def test_an_official_who_is_out_of_a_knockout_can_end_its_final():
    night = OfflineTournament("knockout", "Ada", "Bob", "Oz", deals=2)
    night.ask(StartRound)
    night.end_round(Ada=3, Bob=2, Oz=1)
    night.ask(StartRound)
    night.ask(EndRound)
    assert night.log[-1] == "Oz ended round 2"


def test_a_challengers_helper_cannot_end_the_round():
    night = OfflineTournament("rounds", "Ada", "Bob", by="Ada", seats=2)
    night.ask(Appoint, player="Helper", role="official")
    night.ask(StartRound)
    with pytest.raises(Refused, match="neither side"):
        night.ask(EndRound, by="Helper")


@pytest.mark.parametrize("starts_in_s", [None, 60])
def test_a_challenger_cannot_shorten_the_friends_week_before_playing_either(starts_in_s):
    night = OfflineTournament("anytime", "Ada", "Bob", by="Ada", seats=2, starts_in_s=starts_in_s)
    with pytest.raises(Refused, match="Bob still has"):
        night.ask(EditTournament, open_s=HOUR_S)


def test_an_edit_before_the_start_leaves_entrants_time_to_play():
    night = OfflineTournament("anytime", "Ada", starts_in_s=60)
    with pytest.raises(Refused, match="leaves Ada too little time"):
        night.ask(EditTournament, open_s=1)


def test_no_flood_of_edits_pushes_a_disqualification_out_of_the_log():
    night = OfflineTournament("rounds", "Ada", "Bob")
    night.ask(Disqualify, player="Bob")
    for number in range(300):
        night.ask(EditTournament, name=f"Night {number}")
    log = night.log
    assert (len(log), log[0]) == (200, "Oz disqualified Bob")
    assert log[-1] == "Oz changed the name to Night 299"


@pytest.mark.parametrize(("format", "entrants"), [("knockout", ["Ada"]), ("rounds", [])])
def test_a_start_without_players_is_refused_and_uses_nothing_up(format, entrants):
    night = OfflineTournament(format, *entrants)
    with pytest.raises(Refused, match="needs"):
        night.ask(StartRound)
    night.enter("Bob")
    night.ask(StartRound)
    assert list(night.tournament.attempts[1]) == [*entrants, "Bob"]


@pytest.mark.parametrize(("format", "entrants"), [("knockout", ["Ada"]), ("rounds", [])])
def test_a_start_that_falls_due_waits_six_hours_for_players(format, entrants):
    night = OfflineTournament(format, *entrants, starts_in_s=60)
    night.wait(120)
    assert "needs" in night.view("Oz").waiting
    assert progress.due_ms(night.tournament, night.now_ms) > night.now_ms
    forsaken = deepcopy(night)
    forsaken.wait(6 * HOUR_S)
    assert forsaken.view("Oz").called_off
    night.enter("Bob")
    night.wait(1)
    assert "Bob" in night.tournament.attempts[1]


@pytest.mark.parametrize(("facts", "hours"), [({"deleted": True}, 0), ({"banned": True}, 24)])
def test_a_tournament_that_nobody_can_start_is_called_off(facts, hours):
    night = OfflineTournament("rounds", "Ada")
    night.change_account("Oz", **facts)
    assert night.state.called_off == (hours == 0)
    night.wait(hours * HOUR_S)
    assert night.state.called_off


def test_a_tournament_is_kept_if_its_organiser_is_unbanned_or_left_an_official():
    unbanned, staffed = OfflineTournament("rounds", "Ada"), OfflineTournament("rounds", "Ada")
    unbanned.change_account("Oz", banned=True)
    unbanned.change_account("Oz", banned=False)
    staffed.ask(Appoint, player="Ada", role="official")
    staffed.change_account("Oz", deleted=True)
    for night in (unbanned, staffed):
        night.wait(48 * HOUR_S)
        assert not night.state.closed


@pytest.mark.parametrize("fact", ["deleted", "bot"])
def test_a_full_tournament_whose_players_can_never_return_finishes(fact):
    night = OfflineTournament("anytime", "Ada", "Bob", seats=2)
    for name in ("Ada", "Bob"):
        night.play_alone(name, 1)
        assert not night.state.closed
        night.change_account(name, **{fact: True})
    assert night.state.phase == "finished"


def test_reinstating_says_what_it_cannot_give_back():
    night = OfflineTournament("rounds", "Ada", "Bob")
    night.ask(Disqualify, player="Ada")
    night.ask(StartRound)
    assert night.ask(Reinstate, player="Ada") == "Ada has missed round 1"
    assert night.log[-1] == "Oz reinstated Ada, who has missed round 1"


@pytest.mark.parametrize(("fact", "cause"), [("banned", "is banned"), ("bot", "is a bot")])
def test_an_official_cannot_reinstate_whom_the_server_has_shut_out(fact, cause):
    night = OfflineTournament("rounds", "Ada", "Bob")
    night.change_account("Ada", **{fact: True})
    with pytest.raises(Refused, match=cause):
        night.ask(Reinstate, player="Ada")
    assert night.through == ["Bob"]


def test_an_official_cannot_reinstate_themselves():
    night = OfflineTournament("rounds", "Ada", "Bob")
    night.ask(Appoint, player="Ada", role="official")
    night.ask(Disqualify, player="Ada")
    with pytest.raises(Refused, match="about you"):
        night.ask(Reinstate, player="Ada", by="Ada")


def test_a_seat_that_was_taken_during_a_ban_is_not_held_twice():
    night = OfflineTournament("rounds", "Ada", "Bob", seats=2)
    night.change_account("Ada", banned=True)
    night.enter("Cy")
    night.change_account("Ada", banned=False)
    assert night.through == ["Bob", "Cy"]


def test_an_order_to_end_a_seat_stands_until_its_room_confirms_it():
    night = OfflineTournament("rounds", "Ada", "Bob")
    night.ask(StartRound)
    night.ask(Disqualify, player="Ada", reason="A solver")
    (order,) = orders.seats_to_end(night.tournament)
    assert order.command.message == "You were disqualified from Night: A solver"
    assert progress.due_ms(night.tournament, 0) == 1000
    orders.confirm(night.tournament, [order])
    assert orders.seats_to_end(night.tournament) == []
    night.ask(Reinstate, player="Ada")
    assert [each.command.disqualified for each in orders.seats_to_end(night.tournament)] == [False]


def stages():
    yield OfflineTournament("rounds")
    yield OfflineTournament("knockout", "Oz")
    yield OfflineTournament("anytime", "Ada", starts_in_s=60)
    yield challenge()
    for entrants in (["Ada", "Bob"], ["Ada", "Oz", "Bob"]):
        night = OfflineTournament("knockout", *entrants)
        night.ask(StartRound)
        yield deepcopy(night)
        night.end_round(Ada=1, Bob=2, Oz=3)
        yield night


@pytest.mark.parametrize("night", list(stages()))
@pytest.mark.parametrize("kind", [StartRound, EndRound, CloseTournament, EnterBot])
def test_clients_are_told_of_exactly_the_requests_that_would_be_carried_out(night, kind):
    for name in (night.organiser, "Bob"):
        trial = deepcopy(night)
        try:
            trial.ask(kind, by=name)
        except Refused:
            assert trial.log == night.log
        assert (kind.__struct_config__.tag in night.view(name).you.can) == (trial.log != night.log)
