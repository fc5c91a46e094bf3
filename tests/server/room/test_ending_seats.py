"""A tournament takes a player out of one of its rooms."""

import msgspec
import pytest

from samedeal_protocol.messages.base import Ok
from samedeal_protocol.records import Record
from samedeal_protocol.verification import verify
from samedeal_server.room.step import Changed, EndSeat, TimeUp
from tests.support.lines import CHATEAU_WIN
from tests.support.parties import only

OUT = EndSeat("ada", "You were disqualified", disqualified=True)


def order(room, type="progress"):
    rows = only(room.snapshot(), type)[-1]["standings"]
    return [(row["player"], row["rank"], row.get("disqualified", False)) for row in rows]


def seat(room, race, player):
    verify(msgspec.convert(room.record(race), Record))
    return next(row for row in room.record(race)["players"] if row["player"] == player)


def test_an_ended_seat_times_out_and_nothing_waits_for_it(room):
    ada, bob = room.players(2)
    race = room.open_heat(ada, bob)
    ada.play(race, CHATEAU_WIN.moves[:1])
    bob.ok("done", race=race)
    room.clock.advance(7)
    assert room.tell(EndSeat("ada", "You withdrew")) == Ok()
    assert ada.event("gone", reason="removed")["message"] == "You withdrew"
    bob.event("result")
    assert (seat(room, race, "ada")["status"], seat(room, race, "ada")["ended_ms"]) == (
        "timeout",
        7000,
    )
    ada.drain()
    assert room.tell(EndSeat("ada", "You withdrew")) == room.tell(EndSeat("nobody", "")) == Ok()
    assert not ada.drain()


def test_a_seat_can_be_ended_during_the_countdown(room):
    ada, bob = room.players(2)
    race = room.open_heat(ada, bob, countdown_s=5)
    room.tell(OUT)
    room.clock.advance(5)
    bob.ok("done", race=race)
    assert order(room, "result") == [("bob", 1, False), ("ada", 2, True)]
    assert room.unplayed(race) == {"ada"}


@pytest.mark.parametrize("won", [False, True])
def test_a_disqualified_leader_ranks_last_until_reinstated_also_after_a_restart(room, won):
    ada, bob = room.players(2)
    race = room.open_heat(ada, bob)
    ada.play(race, CHATEAU_WIN.moves if won else CHATEAU_WIN.moves[:-1])
    room.clock.advance(1)
    bob.drain()
    room.tell(OUT)
    assert [row["player"] for row in bob.event("progress")["standings"]] == ["bob", "ada"]
    (bob,) = room.restart(bob)
    assert order(room) == [("bob", 1, False), ("ada", 2, True)]
    bob.ok("done", race=race)
    (bob,) = room.restart(bob)
    assert order(room, "result") == [("bob", 1, False), ("ada", 2, True)]
    assert seat(room, race, "ada")["rank"] == 1  # A record says only what the moves give.
    bob.drain()
    room.tell(EndSeat("ada", "You were reinstated"))
    assert bob.event("result")["standings"][0]["player"] == "ada"
    assert order(room, "result") == [("ada", 1, False), ("bob", 2, False)]


def test_a_ban_ends_a_tournaments_seat_as_a_timeout(room):
    ada, bob = room.players(2)
    race = room.open_heat(ada, bob)
    ada.play(race, CHATEAU_WIN.moves[:1])
    room.tell(Changed(ada.player, ousted=True))
    bob.ok("done", race=race)
    assert seat(room, race, "ada")["status"] == "timeout"


def test_only_a_seat_that_timed_out_without_a_move_is_unplayed(room):
    ada, bob, third = room.players(3)
    race = room.open_heat(ada, bob, third)
    bob.play(race, CHATEAU_WIN.moves[:1])
    third.ok("done", race=race)
    room.clock.advance(20)
    room.tell(TimeUp())
    assert room.unplayed(race) == {"ada"}
    assert order(room, "result")[-1] == ("ada", 3, False)
    assert seat(room, race, "bob")["ended_ms"] == 20_000


def test_the_chat_of_a_clubs_heat_is_only_for_its_players_and_casters(room):
    ada, bob, caster, stranger = room.players(4)
    race = room.open_heat(ada, bob, casters=[caster], club=True)
    for each in (caster, stranger):
        each.ok("watch")
    for each in (ada, bob):
        each.ok("done", race=race)
    ada.ok("say", text="Well played")
    caster.ok("say", emote="wow")
    assert stranger.code_of("say", emote="wow") == "forbidden"
    assert [len(each.heard("said")) for each in (ada, bob, caster, stranger)] == [2, 2, 2, 0]
    assert not only(room.snapshot(), "said")
