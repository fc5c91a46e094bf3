import json

from tests.support.parties import GERMAN, column
from tests.support.rooms import CODE


def test_a_chosen_seed_is_announced_but_not_shown(room):
    ada, bob = room.players(2)
    room.open(ada, bob, **GERMAN, deal=None, countdown_s=3)
    room.ready_up(ada, bob)

    event = room.look()
    assert (event["deal"], event["known_deal"]) == ("shuffled", True)
    bob.drain()
    assert GERMAN["seed"] not in json.dumps(bob.log)


def test_joining_twice_takes_one_seat_and_a_full_room_takes_nobody(room):
    ada, bob, cy = room.players(3)
    room.open(ada, bob)
    bob.ok("join")

    assert cy.code_of("join") == "room_full"
    assert cy.code_of("ready") == "forbidden"
    assert column(room.look()["players"], "name") == ["Ada", "Bob"]


def test_a_lobby_waits_for_a_late_friend_and_says_so(room):
    ada, bob, cy, di = room.players(4)
    room.open(ada, bob, cy, seats=4)
    for player in (ada, bob, cy):
        player.ok("ready")
    room.clock.advance(120)
    assert "1 more player" in room.look()["waiting"]

    di.ok("join")
    event = di.event("room")
    assert (event["phase"], event["waiting"]) == ("lobby", "Waiting for Di to be ready")
    di.ok("ready")
    di.event("board")


def test_a_player_who_is_no_longer_ready_holds_the_race_back(room):
    ada, bob = room.players(2)
    room.open(ada, bob)
    ada.ok("ready")
    ada.ok("ready", ready=False)
    bob.ok("ready")

    event = room.look()
    assert (event["phase"], column(event["players"], "ready")) == ("lobby", [False, True])


def test_only_the_host_starts_early_and_then_the_door_is_shut(room):
    ada, bob, cy = room.players(3)
    room.open(ada, bob, seats=5, countdown_s=3)
    assert bob.code_of("start") == "forbidden"

    ada.ok("start")
    bob.event("room", phase="countdown")

    assert cy.code_of("join") == "forbidden"
    assert bob.code_of("ready", ready=False) == "forbidden"
    assert ada.code_of("remove", player=bob.id) == "forbidden"
    room.clock.advance(3)
    bob.event("board", player=bob.id)


def test_a_lobby_outlasts_a_short_absence_but_not_a_long_idleness(room):
    ada = room.connect("Ada")
    room.open(ada)
    room.clock.advance(room.limits.abandoned_room_s + 1)
    assert ada.heard("gone") == []

    room.clock.advance(room.limits.idle_room_s)
    ada.event("gone", room=CODE, reason="closed")
