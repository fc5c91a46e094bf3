"""A room that is built again from its own writes."""

import pytest

from tests.support.lines import DEAD_END


@pytest.mark.parametrize(("outage_s", "starts_in_ms"), [(3, 5000), (20, 0)])
def test_a_countdown_runs_on_with_the_same_deal(room, outage_s, starts_in_ms):
    ada, bob = room.players(2)
    room.open(ada, bob, countdown_s=10)
    race = room.ready_up(ada, bob)
    room.clock.advance(2)
    commitment = room.look()["commitment"]

    ada, bob = room.restart(ada, bob, outage_s=outage_s)

    event = room.look()
    assert (event["commitment"], event["starts_in_ms"]) == (commitment, starts_in_ms)
    assert bool(bob.heard("board")) == (starts_in_ms == 0)
    room.clock.advance(starts_in_ms / 1000)
    ada.event("board", race=race)
    ada.play(race, ["draw"])


def test_a_stuck_seat_can_still_undo(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada, game=DEAD_END.game, seed=DEAD_END.seed)
    ada.play(race, DEAD_END.moves)

    (ada,) = room.restart(ada)

    ada.event("board", stuck=True)
    (reply,) = ada.play(race, ["undo"], len(DEAD_END.moves) + 1)
    assert reply["undone"] == DEAD_END.moves[-1]


def test_race_time_never_runs_back_with_the_wall_clock(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada, limit_s=60)
    room.clock.advance(10)
    ada.play(race, ["draw"])
    room.clock.wall_ms -= 3_600_000

    room.restart()

    assert room.look()["time_left_ms"] == 50_000
