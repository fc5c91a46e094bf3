from tests.support.parties import GERMAN, STOCK, column, shown


def test_a_safe_board_moves_on_as_the_slowest_racer_draws_or_stops(room):
    ada, bob, cy = room.players(3)
    race = room.begin_race(ada, bob, cy, **GERMAN)
    spectator = room.connect()
    spectator.ok("watch")

    def cards_of_ada():
        return tuple(column(spectator.heard("moved", player=ada.id), "card"))

    ada.play(race, ["draw"] * 5)
    bob.play(race, ["draw"] * 3)
    assert cards_of_ada() == ()
    cy.play(race, ["draw"])
    assert cards_of_ada() == STOCK[:1]
    cy.ok("done", race=race)
    assert cards_of_ada() == STOCK[1:3]
    ada.ok("done", race=race)
    assert cards_of_ada() == ()
    room.clock.advance(900)
    assert cards_of_ada() == STOCK[3:5]


def test_a_redeal_shows_nothing_early_and_hides_nothing_known(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, game="german-redeal", seed=GERMAN["seed"])
    ada.play(race, ["draw"] * 96 + ["redeal", "draw", "draw"])
    bob.play(race, ["draw"] * 95)
    assert shown(room.snapshot(), ada) == 95

    bob.play(race, ["draw", "redeal"], 96)
    assert shown(room.snapshot(), ada) == 99


def test_a_long_backlog_reaches_a_spectator_as_the_board_it_leads_to(room):
    ada, bob, spectator = room.players(3)
    race = room.begin_race(ada, bob, **GERMAN)
    spectator.ok("watch")
    ada.play(race, ["draw", *["4-1", "undo"] * 600, "draw"])
    spectator.drain()

    bob.play(race, ["draw"])

    (board,) = spectator.heard("board", player=ada.id)
    assert (board["seq"], board["waste"]) == (1201, [STOCK[0]])
