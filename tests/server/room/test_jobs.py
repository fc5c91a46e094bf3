"""The work that a room asks others to do, and what it makes of their answers."""

import pytest

from tests.support.parties import GERMAN, column


def test_a_room_that_waited_for_a_deal_asks_again_after_a_restart(room):
    ada = room.connect("Ada")
    room.holds_deals = True
    room.open(ada, seats=1)
    ada.ok("ready")
    assert room.look()["waiting"] == "Waiting for a deal"

    room.holds_deals = False
    room.restart(ada)

    assert room.look()["phase"] == "racing"


def test_a_bot_is_driven_from_the_end_of_the_countdown_and_again_after_a_restart(room):
    ada = room.connect("Ada")
    room.open(ada, bots=["easy"], countdown_s=3)
    room.ready_up(ada)
    assert room.jobs == []

    room.clock.advance(3)
    room.restart()

    assert room.jobs == [("drive bot", "house-easy")] * 2


def test_a_dead_end_is_sought_only_once_the_stock_is_spent(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada, **GERMAN)
    ada.play(race, ["draw"] * 95)
    assert room.jobs == []

    ada.play(race, ["draw"], 96)
    assert room.jobs == [("seek dead end", ada.id)]


@pytest.mark.parametrize(("final", "told"), [(True, [97]), (False, [])])
def test_an_undo_during_the_search_voids_a_proof_that_is_not_final(room, final, told):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    ada.play(race, [*["draw"] * 96, "4-1", "undo"])

    room.prove_dead_end(ada, race, 97, final=final)

    assert column(ada.heard("dead_end"), "seq") == told
    assert bob.heard("dead_end") == []
