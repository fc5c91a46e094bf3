"""Nobody waits for long on a player who has gone."""

import pytest

from samedeal_server.room.step import NodeLost, Presence
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, column


def away(room):
    return [player["name"] for player in room.look()["players"] if player.get("away")]


def test_a_player_is_away_after_thirty_seconds_and_until_they_return(room):
    ada, bob = room.players(2)
    room.open(ada, bob)
    bob.hang_up()
    room.clock.advance(29.9)
    assert away(room) == []
    ada.drain()

    room.clock.advance(0.1)

    (told,) = ada.heard("room")
    assert [player.get("away") for player in told["players"]] == [None, True]
    room.connect("Bob")
    assert away(room) == []


def test_a_second_connection_keeps_a_player_present(room):
    ada, bob = room.players(2)
    room.open(ada, bob)
    room.connect("Bob")
    bob.hang_up()
    room.clock.advance(60)
    assert away(room) == []


def test_the_role_of_a_host_who_is_away_passes_to_the_first_who_is_connected(room):
    ada, bob, cy = room.players(3)
    room.open(ada, bob, cy)
    ada.hang_up()
    room.clock.advance(20)
    bob.hang_up()
    assert cy.code_of("start") == "forbidden"

    room.clock.advance(10)

    assert cy.heard("room")[-1]["host"] == cy.id
    _, cy = room.restart(ada, cy)
    assert room.look()["host"] == cy.id
    cy.ok("remove", player=bob.id)
    cy.ok("start")
    assert room.look()["phase"] == "racing"


def test_whoever_joins_a_room_whose_host_is_away_becomes_the_host(room):
    ada, bob = room.players(2)
    room.open(ada)
    ada.hang_up()
    room.clock.advance(100)
    bob.ok("join")
    assert bob.heard("room")[-1]["host"] == bob.id


def test_going_away_does_not_keep_an_abandoned_room_open(room):
    (ada,) = room.players(1)
    room.open(ada)
    ada.hang_up()
    room.clock.advance(room.limits.abandoned_room_s)
    assert not room.is_stored


def test_one_who_has_finished_claims_the_result_from_those_who_are_away(room):
    ada, bob, cy = room.players(3)
    race = room.begin_race(ada, bob, cy, **GERMAN)
    bob.play(race, GERMAN_WIN.moves[:3])
    bob.hang_up()
    room.clock.advance(30)
    assert ada.code_of("claim", race=race) == "forbidden"  # Her own game is not over.
    ada.ok("done", race=race)
    assert "Cy is still playing" in ada.ask("claim", race=race)["message"]
    assert not room.look().get("can_claim")

    cy.ok("done", race=race)
    assert ada.heard("room")[-1]["can_claim"]
    ada.ok("claim", race=race)

    best = ada.event("result")["standings"][0]
    assert (best["name"], best["score"], best["status"]) == ("Bob", 9, "done")
    assert room.record(race)["players"][0]["ended_ms"] == 30_000
    assert not room.look().get("can_claim")
    assert ada.ok("claim", race=race)["status"] == "done"  # A resend does no harm.


def test_one_who_comes_back_before_the_claim_has_lost_nothing(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    bob.hang_up()
    ada.ok("done", race=race)
    room.clock.advance(300)
    assert ada.heard("room")[-1]["can_claim"]

    bob = room.connect("Bob")

    assert not ada.heard("room")[-1].get("can_claim")
    assert ada.code_of("claim", race=race) == "forbidden"
    assert bob.play(race, GERMAN_WIN.moves)[-1]["status"] == "won"


def test_a_claim_leaves_the_house_bots_playing_and_is_not_for_onlookers(room):
    ada, bob, cy = room.players(3)
    race = room.begin_race(ada, bob, seats=3, bots=["easy"], **GERMAN)
    bob.hang_up()
    ada.ok("done", race=race)
    room.clock.advance(30)
    assert cy.code_of("claim", race=race) == "not_playing"

    ada.ok("claim", race=race)

    (progress,) = (event for event in room.snapshot() if event["type"] == "progress")
    statuses = dict(column(progress["standings"], "name", "status"))
    assert statuses == {"Ada": "done", "Bob": "timeout", "House Easy": "playing"}


def restarts(room, ada, bob):
    bob.hang_up()
    room.clock.advance(20)
    return room.restart(ada, outage_s=100)[0]


def stands_still(room, ada, bob):
    bob.hang_up()
    room.clock.advance(20)
    room.clock.steady_ms += 100_000  # No timer fires, as in a process that was paused.
    room.clock.advance(0)
    return ada


@pytest.mark.parametrize("outage", [restarts, stands_still])
def test_an_outage_makes_nobody_away(room, outage):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    ada.ok("done", race=race)

    ada = outage(room, ada, bob)

    room.clock.advance(29)
    assert ada.code_of("claim", race=race) == "forbidden"
    room.clock.advance(1)
    ada.ok("claim", race=race)


def test_players_of_a_node_that_dropped_out_get_five_minutes_more(room):
    ada, bob = room.players(2)
    room.open(ada, bob)
    room.tell(Presence(bob.id, online=True, node=7))
    bob.hang_up()
    room.tell(NodeLost(7))
    room.clock.advance(329)
    assert away(room) == []
    room.clock.advance(1)
    assert away(room) == ["Bob"]
