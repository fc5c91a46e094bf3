"""The room in which the server has seated two who waited for a rival."""

import pytest

from tests.support.lines import CHATEAU_WIN
from tests.support.parties import column, moves_to_reach


def begin_match(room, one, other, **options):
    room.open_quick_match(one, other, **options)
    room.clock.advance(3)
    return one.event("board")["race"]


def begin_with_a_move(room, one, other, **options):
    race = begin_match(room, one, other, **options)
    one.play(race, CHATEAU_WIN.moves[:1])
    return race


def stop(race, *players):
    for player in players:
        player.ok("done", race=race)


def test_a_match_counts_down_without_anybody_asking(room):
    ada, bob = room.players(2)
    room.open_quick_match(ada, bob)

    keys = ("phase", "quick", "rated", "starts_in_ms")
    assert column([room.look()], *keys) == [("countdown", True, True, 3000)]
    room.clock.advance(3)
    assert ada.event("board")["piles"] == bob.event("board")["piles"]


def test_a_match_that_waits_for_its_deal_cannot_be_rearranged(room):
    ada, bob, cy = room.players(3)
    room.holds_deals = True
    room.open_quick_match(ada, bob)

    assert room.look()["waiting"] == "Waiting for a deal"
    assert ada.code_of("remove", player=bob.id) == "forbidden"
    assert bob.code_of("ready", ready=False) == "forbidden"
    assert cy.code_of("join") == ada.code_of("add_bot") == "room_full"


def test_a_match_is_called_off_if_one_player_leaves_before_the_deal(room):
    ada, bob = room.players(2)
    room.holds_deals = True
    room.open_quick_match(ada, bob)

    bob.ok("leave")

    assert ada.event("gone", reason="closed")["called_off"]
    assert not room.is_stored


def test_leaving_after_the_deal_does_not_escape_the_rating(room):
    ada, bob = room.players(2)
    race = begin_with_a_move(room, ada, bob)
    bob.ok("leave")
    stop(race, ada)
    assert room.record(race)["rated"] is True


@pytest.mark.parametrize("rated", [True, False])
def test_only_the_first_race_can_be_rated(room, rated):
    ada, bob = room.players(2)
    stop(first := begin_with_a_move(room, ada, bob, rated=rated), ada, bob)

    rematch = room.ready_up(ada, bob)
    room.clock.advance(3)

    assert "rated" not in room.look()
    stop(rematch, ada, bob)
    assert [room.record(race)["rated"] for race in (first, rematch)] == [rated, False]


def test_after_its_first_race_the_host_arranges_the_room(room):
    ada, bob, cy = room.players(3)
    stop(begin_match(room, ada, bob), ada, bob)

    ada.ok("remove", player=bob.id)
    cy.ok("join")

    assert column(room.look()["players"], "name") == ["Ada", "Cy"]


@pytest.mark.parametrize(("score", "rated"), [(52, False), (51, True)], ids=["winner", "loser"])
def test_an_inhuman_pace_voids_the_rating_only_if_it_wins(room, score, rated):
    ada, bob = room.players(2)
    race = begin_match(room, ada, bob)
    bob.play(race, moves_to_reach(CHATEAU_WIN, score))
    room.clock.advance(100)
    ada.play(race, CHATEAU_WIN.moves)
    stop(race, bob)

    assert (room.record(race)["rated"], room.flagged(race)) == (rated, {bob.id})


@pytest.mark.parametrize(("outage_s", "rated"), [(30, True), (30.001, False)])
def test_an_outage_of_over_thirty_seconds_voids_the_rating(room, outage_s, rated):
    ada, bob = room.players(2)
    race = begin_with_a_move(room, ada, bob)
    room.clock.advance(100)  # The match last showed that the server was up at 100 s.

    room.restart(outage_s=outage_s)
    ada, bob = room.restart(ada, bob)

    assert room.look()["time_left_ms"] == 800_000 - round(outage_s * 1000)
    stop(race, ada, bob)
    assert room.record(race)["rated"] is rated
