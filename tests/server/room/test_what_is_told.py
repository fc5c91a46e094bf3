"""What a room says stays true as players leave, return, reload and are renamed."""

import pytest

from samedeal_protocol.messages.base import Player
from samedeal_server.room.step import Changed
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, column


@pytest.mark.parametrize("leaves", ["before the result", "after it"])
def test_a_tally_outlasts_leaving(room, leaves):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    ada.play(race, GERMAN_WIN.moves[:3])
    ada.ok("done", race=race)
    steps = [lambda: ada.ok("leave"), lambda: bob.ok("done", race=race)]
    for step in steps if leaves == "before the result" else reversed(steps):
        step()
    assert room.look()["former_wins"] == {ada.id: 1}

    ada.ok("join")

    assert column(room.look()["players"], "name", "wins") == [("Bob", 0), ("Ada", 1)]
    assert "former_wins" not in room.look()


def test_one_who_reloads_in_a_rematchs_lobby_gets_the_last_result(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    for player in (ada, bob):
        player.ok("done", race=race)
    bob.ok("ready")

    again = room.connect("Ada")

    assert again.event("room", phase="lobby")["last_race"] == again.event("result")["race"] == race


def test_a_spectator_who_reloads_ends_up_with_the_true_audience(room):
    (ada,), spectator = room.players(1), room.connect()
    room.open(ada)
    spectator.ok("watch")
    room.clock.advance(1)

    spectator.hang_up()
    spectator = room.connect()
    spectator.ok("watch")
    room.clock.advance(1)

    assert spectator.heard("audience")[-1]["watching"] == 1


def test_a_new_name_reaches_the_standings_at_once(room):
    ada, bob = room.players(2)
    room.begin_race(ada, bob, **GERMAN)
    ada.drain()
    room.tell(Changed(Player(bob.id, "Robert"), ousted=False))
    assert column(ada.event("progress")["standings"], "name") == ["Robert"]


def test_a_record_says_when_each_seat_ended(room):
    ada, bob, cy = room.players(3)
    race = room.begin_race(ada, bob, cy, limit_s=600, **GERMAN)
    room.clock.advance(100)
    ada.play(race, GERMAN_WIN.moves)
    bob.play(race, GERMAN_WIN.moves[:3])
    room.clock.advance(50)
    bob.ok("done", race=race)
    room.restart()
    room.clock.advance(450)
    assert column(room.record(race)["players"], "status", "ended_ms") == [
        ("won", 100_000),
        ("done", 150_000),
        ("timeout", 600_000),
    ]
