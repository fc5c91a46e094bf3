"""Making a tournament, entering it and leaving it, with no server."""

from typing import get_args

import pytest

from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.tournaments import (
    CloseTournament,
    CreateTournament,
    Disqualify,
    OfficialRequest,
    Reinstate,
    StartRound,
)
from samedeal_server.tournament_rules import creation, entry
from tests.support.clocks import HandClock
from tests.support.offline_tournaments import OfflineTournament, person, refusal_of


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": " "}, "cannot be empty"),
        ({"name": "x" * 61}, "at most 60"),
        ({"name": "a\u202eb"}, "U+202E"),
        ({"starts_at": "soon"}, "not a date"),
        ({"starts_at": "2026-03-02T19:30"}, "no offset"),
        ({"starts_at": "2026-02-01T19:30Z"}, "in the past"),
        ({"starts_at": "9999-12-31T23:59-12:00"}, "366 days"),
        ({"format": "knockout", "open_s": 5}, "Nothing is made up"),
        ({"format": "anytime", "open_s": 0}, "above 0"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, cause):
    asked = CreateTournament(**{"name": "Night", "game": "chateau", "format": "rounds", **options})
    refusal = refusal_of(creation.create, "NIGHT", person("Ada"), asked, HandClock().wall_ms)
    assert (refusal.code, cause in refusal.message) == ("bad_request", True)


def test_only_officials_may_act_for_a_tournament():
    night = OfflineTournament("rounds", "Bob")
    for kind in get_args(OfficialRequest):
        named = {"player": "Bob", "role": None, "show": "table"}
        fields = {name: named[name] for name in named if name in kind.__struct_fields__}
        assert refusal_of(night.ask, kind, by="Bob", **fields).code == "forbidden"
    night.ask(CloseTournament)
    assert night.view("Bob").phase == "finished"


def test_a_bot_enters_only_where_bots_are_allowed():
    bot = Player("Robot", "Robot", bot=True)
    assert refusal_of(entry.enter, OfflineTournament("rounds").tournament, bot).code == "forbidden"
    night = OfflineTournament("rounds", allow_bots=True)
    entry.enter(night.tournament, bot)
    assert night.table("bot") == [True]


def test_withdrawing_keeps_results_and_entering_again_resumes():
    night = OfflineTournament("anytime", "Ada", "Bob", by="Ada", seats=2)
    night.play_alone("Bob", 1)
    night.withdraw("Bob")
    assert refusal_of(night.begin_alone, "Bob").code == "forbidden"
    assert refusal_of(night.enter, "Cy").code == "room_full"
    assert night.table("status", "score")[0] == ("withdrawn", 1)
    night.enter("Bob")
    assert night.begin_alone("Bob").deal == 2


def test_a_reinstated_player_can_play_the_deals_that_they_had_left():
    night = OfflineTournament("anytime", "Ada", "Bob", deals=2, seats=2)
    night.play_alone("Ada", 1, 1)
    night.play_alone("Bob", 1)
    for kind in (Disqualify, Reinstate):
        night.ask(kind, player="Bob")
    assert night.begin_alone("Bob").deal == 2


def test_without_open_s_a_latecomer_plays_only_what_is_left():
    night = OfflineTournament("rounds", "Ada", "Bob", by="Ada", deals=2)
    night.ask(StartRound)
    night.end_round(Ada=2, Bob=1)
    night.enter("Cy")
    assert refusal_of(night.begin_alone, "Cy", 1).code == "forbidden"
    night.wait(night.state.break_s)
    night.end_round(Ada=1, Bob=1, Cy=2)
    assert night.table("name", "rank", "points") == [("Ada", 1, 2.5), ("Cy", 2, 2), ("Bob", 3, 1.5)]
