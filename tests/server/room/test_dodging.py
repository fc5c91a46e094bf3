"""A match that never began is held against whoever went first."""

import pytest


@pytest.mark.parametrize("first", ["hangs up", "stops"])
def test_whoever_went_first_has_walked_away(room, first):
    ada, bob = room.players(2)
    room.open_quick_match(ada, bob)
    room.clock.advance(5)
    race = ada.event("board")["race"]
    steps = [bob.hang_up, lambda: ada.ok("done", race=race)]
    for step in steps if first == "hangs up" else reversed(steps):
        step()
        room.clock.advance(30)

    ada.ok("claim", race=race)

    assert room.dodgers == [bob.id if first == "hangs up" else ada.id]


@pytest.mark.parametrize("rival_gone", [False, True])
def test_leaving_in_the_countdown_counts_unless_the_rival_had_gone(room, rival_gone):
    ada, bob = room.players(2)
    room.open_quick_match(ada, bob)
    if rival_gone:
        ada.hang_up()
    room.clock.advance(1)
    bob.ok("leave")
    assert room.dodgers == [ada.id if rival_gone else bob.id]
