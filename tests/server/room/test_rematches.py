from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, column, moves_to_reach


def stop(race, *connections):
    for player in connections:
        player.ok("done", race=race)
    for player in connections:
        player.drain()


def outscore(player, race):
    """Draw until a card fits, and place it."""
    while True:
        board = player.ok("board", race=race)
        move = next((move for move in board["legal"] if move.startswith("w-")), "draw")
        player.play(race, [move], board["seq"] + 1)
        if move != "draw":
            return


def test_a_resent_ready_or_start_does_not_ask_for_a_rematch(room):
    ada = room.connect("Ada")
    race = room.begin_race(ada)
    stop(race, ada)

    ada.ok("ready", races=0)
    ada.ok("start", races=0)
    assert ada.drain() == []
    ada.ok("ready", races=1)
    ada.event("room", phase="racing")


def test_the_tally_counts_unshared_first_places_and_survives_a_restart(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, **GERMAN)
    ada.play(race, moves_to_reach(GERMAN_WIN, 9))
    stop(race, ada, bob)
    for winner in (bob, None, ada):
        race = room.ready_up(ada, bob)
        if winner:
            outscore(winner, race)
        stop(race, ada, bob)

    ada, bob = room.restart(ada, bob)

    event = ada.event("room")
    assert (event["phase"], event["races"]) == ("finished", 4)
    assert column(event["players"], "wins", "ready") == [(2, False), (1, False)]


def test_a_rematch_waits_for_a_rival_unless_the_host_starts(room):
    ada, bob, cy = room.players(3)
    race = room.begin_race(ada, bob, cy)
    stop(race, ada, bob, cy)
    cy.ok("leave")
    bob.ok("leave")
    ada.ok("ready")
    assert room.look()["waiting"] == "Waiting for 1 more player"

    ada.ok("start")
    assert room.look()["phase"] == "racing"
