"""Members, officers and seasons, with no server."""

import pytest

from samedeal_protocol.messages.chat import Appoint, SetOverlay
from samedeal_server.base.limits import Limits
from samedeal_server.club_rules.seasons import begins_next
from tests.support.offline_clubs import club_of, hold_in, member, season_from
from tests.support.offline_tournaments import OfflineTournament, person, refusal_of


def test_the_last_officer_cannot_step_down_before_appointing_another():
    club = club_of("Ada", "Bob")
    assert refusal_of(club.set_officer, "Ada", person("Ada"), officer=False).code == "forbidden"
    club.set_officer("Ada", person("Bob"), officer=True)
    club.set_officer("Ada", person("Ada"), officer=False)
    assert club.officers == ["Bob"]


def test_the_role_passes_to_the_longest_standing_person_and_to_a_bot_only_if_there_is_none():
    club = club_of("Ada")
    for each in (
        member("Robot", bot=True),
        member("Bob")._replace(banned=True),
        member("Cy"),
        member("Di"),
    ):
        club.join(each, 0, Limits())
    for leaver, heir in (("Ada", "Cy"), ("Cy", "Di"), ("Di", "Robot")):
        club.leave(leaver)
        assert club.officers == [heir]


@pytest.mark.parametrize(
    ("by", "whom", "code"),
    [
        ("Bob", "Ada", "forbidden"),
        ("Eve", "Bob", "forbidden"),
        ("Ada", "Ada", "forbidden"),
        ("Ada", "Eve", "not_found"),
    ],
)
def test_only_an_officer_removes_and_only_another_member(by, whom, code):
    club = club_of("Ada", "Bob")
    assert refusal_of(club.remove, by, person(whom), "NEW").code == code
    assert club == club_of("Ada", "Bob")


def test_a_removal_replaces_the_invite_and_the_last_departure_ends_it():
    club = club_of("Ada", "Bob")
    club.remove("Ada", person("Bob"), "NEW")
    assert (list(club.members), club.invite) == (["Ada"], "NEW")
    club.leave("Ada")
    assert club.invite is None


def test_limits_stop_a_newcomer_but_not_a_member_and_the_banned_take_no_place():
    club, limits = club_of("Ada", "Bob"), Limits(members_per_club=2, clubs_per_player=1)
    assert refusal_of(club.join, member("Cy"), 0, limits).code == "room_full"
    club.join(member("Ada"), 1, limits)
    club.members["Bob"] = club.members["Bob"]._replace(banned=True)
    assert refusal_of(club.join, member("Cy"), 1, limits).code == "rate_limited"
    club.join(member("Cy"), 0, limits)
    assert (list(club.members), club.officers) == (["Ada", "Bob", "Cy"], ["Ada"])


def test_a_caster_who_is_removed_from_the_club_directs_no_stream():
    club, night = club_of("Ada", "Bob"), OfflineTournament("rounds", by="Ada")
    hold_in(club, night)
    night.ask(Appoint, player="Bob", role="caster")
    night.ask(SetOverlay, by="Bob", show="table")
    club.remove("Ada", person("Bob"), "NEW")
    hold_in(club, night)
    assert refusal_of(night.ask, SetOverlay, by="Bob", show="table").code == "forbidden"
    assert night.view("Bob").you.can == []


def test_a_season_counts_the_best_few_and_no_field_of_two():
    evenings = {"Ada": 1, "Bob": 2, "Cy": 3}, {"Ada": 3, "Bob": 1, "Cy": 1}, {"Ada": 2, "Cy": 1}
    assert season_from(*evenings) == [("Bob", 1, 145, 2), ("Ada", 2, 120, 2), ("Cy", 3, 95, 2)]
    assert season_from(*evenings, best=1) == [
        ("Ada", 1, 110, 2),
        ("Bob", 2, 85, 2),
        ("Cy", 2, 85, 2),
    ]


def test_a_season_begins_once_and_none_is_left_out():
    assert [begins_next(2, asked) for asked in (None, 2, 3)] == [True, False, True]
    assert refusal_of(begins_next, 2, 4).code == "bad_request"
