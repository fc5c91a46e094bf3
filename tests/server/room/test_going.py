"""Nobody waits on, or is dealt against, somebody who has gone."""

import msgspec
import pytest

from samedeal_protocol.records import Record
from samedeal_protocol.verification import FalseRecord, verify
from samedeal_server.room.step import Racing
from tests.support.lines import CHATEAU_WIN
from tests.support.parties import GERMAN, column


def seated(room):
    return column(room.look()["players"], "name")


def test_readiness_lapses_once_its_player_is_away_and_does_not_come_back(room):
    ada, bob = room.players(2)
    room.open(ada, bob)
    bob.ok("ready")
    bob.hang_up()
    room.clock.advance(45)
    ada.ok("ready")
    room.restart(ada, bob)
    assert room.look()["waiting"] == "Waiting for Bob to be ready"


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("gone_s", "phase"), [(29, "racing"), (30, "lobby")])
def test_the_deal_waits_for_a_ready_player_who_reloads(room, restart, gone_s, phase):
    ada, bob = room.players(2)
    room.open(ada, bob)
    bob.ok("ready")
    if restart:
        (ada,) = room.restart(ada, outage_s=100)
    else:
        bob.hang_up()
    room.clock.advance(1)
    ada.ok("ready")
    assert room.look()["waiting"] == "Waiting for Bob to come back"
    room.clock.advance(gone_s - 1)
    room.connect("Bob")
    assert room.look()["phase"] == phase


def hangs_up(room, player):
    player.hang_up()


def goes_away(room, player):
    player.hang_up()
    room.clock.advance(30)


def races_elsewhere(room, player):
    room.tell(Racing((player.id,)))


def leaves(room, player):
    player.ok("leave")


@pytest.mark.parametrize("go", [hangs_up, goes_away, races_elsewhere, leaves])
@pytest.mark.parametrize("asked", ["ready", "start"])
def test_a_late_deal_starts_no_race_for_somebody_who_has_gone_since_asking(room, go, asked):
    ada, bob = room.players(2)
    room.holds_deals = True
    room.open(ada, bob)
    bob.ok("ready")
    ada.ok(asked)
    go(room, ada)
    room.deal()
    assert room.look()["phase"] == "lobby"


@pytest.mark.parametrize("go", [goes_away, races_elsewhere])
def test_the_host_starts_without_somebody_who_has_gone(room, go):
    ada, bob, cy = room.players(3)
    room.open(ada, bob, cy)
    for each in (bob, cy):
        each.ok("ready")
    go(room, cy)
    assert room.look()["waiting"] == "Waiting for Cy to come back, or for Ada to start"
    ada.ok("start")
    assert (room.look()["phase"], seated(room)) == ("racing", ["Ada", "Bob"])


def test_a_rematch_begins_as_soon_as_the_one_who_is_missing_is_away(room):
    ada, bob, cy = room.players(3)
    room.begin_race(ada, bob, cy)
    room.clock.advance(900)
    cy.hang_up()
    for each in (ada, bob):
        each.ok("ready")
    room.clock.advance(29)
    assert room.look()["phase"] == "lobby"
    room.clock.advance(1)
    assert (room.look()["phase"], seated(room)) == ("racing", ["Ada", "Bob"])


def test_a_rematch_waits_for_somebody_who_is_back_from_another_race(room):
    ada, bob, cy = room.players(3)
    room.begin_race(ada, bob, cy)
    room.clock.advance(900)
    cy.ok("ready")
    room.tell(Racing(("cy",)))
    room.tell(Racing(("cy",), ended=True))
    for each in (ada, bob):
        each.ok("ready")
    assert room.look()["waiting"] == "Waiting for Cy to be ready"


def test_the_pending_start_of_a_host_with_no_seat_lapses_when_they_leave(room):
    ada, bob = room.players(2)
    room.holds_deals = True
    room.open(ada, bob, sit=False)
    ada.ok("start")
    ada.ok("leave")
    room.deal()
    assert room.look()["phase"] == "lobby"


@pytest.mark.parametrize(("go", "dodgers"), [(goes_away, ["bob"]), (races_elsewhere, [])])
def test_a_quick_match_is_called_off_if_a_player_goes_before_its_deal(room, go, dodgers):
    ada, bob = room.players(2)
    room.holds_deals = True
    room.open_quick_match(ada, bob)
    go(room, bob)
    assert ada.event("gone")["called_off"]
    assert room.dodgers == dodgers


def test_a_round_ends_a_no_show_once_the_rest_have_ended_and_it_is_away(room):
    ada, bob = room.players(2)
    bob.hang_up()
    race = room.open_heat(ada, bob)
    ada.ok("done", race=race)
    room.clock.advance(29)
    assert not ada.heard("result")
    room.clock.advance(1)
    assert column(ada.event("result")["standings"], "name", "rank") == [("Ada", 1), ("Bob", 2)]
    assert room.record(race)["players"][1]["ended_ms"] == 30_000


def test_a_latecomer_can_play_for_as_long_as_anybody_else_does(room):
    ada, bob, cy = room.players(3)
    for each in (bob, cy):
        each.hang_up()
    race = room.open_heat(ada, bob, cy)
    room.clock.advance(60)
    bob = room.connect("Bob")
    bob.play(race, CHATEAU_WIN.moves[:1])
    for each in (ada, bob):
        each.ok("done", race=race)
    assert room.unplayed(race) == {"cy"}


def test_a_round_that_nobody_came_to_has_no_winner(room):
    ada, bob = room.players(2)
    for each in (ada, bob):
        each.hang_up()
    race = room.open_heat(ada, bob)
    room.clock.advance(30)
    assert room.unplayed(race) == {"ada", "bob"}
    assert column(room.look()["players"], "wins") == [0, 0]


def test_a_record_is_false_if_it_calls_a_played_seat_unplayed_and_true_as_it_once_was(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    ada.play(race, ["draw"])
    room.clock.advance(900)
    record = room.record(race)
    played, absent = record["players"]
    assert (played["score"], played["rank"], absent["rank"]) == (absent["score"], 1, 2)
    verify(msgspec.convert(record, Record))

    del absent["unplayed"]
    absent["rank"] = 1
    verify(msgspec.convert(record, Record))

    played |= {"unplayed": True, "rank": 2}
    with pytest.raises(FalseRecord, match="marked unplayed"):
        verify(msgspec.convert(record, Record))
