"""Spectating in a real browser."""

from playwright.async_api import expect

from tests.support.lines import GERMAN_WIN
from tests.support.parties import players
from tests.support.visitor import IN_BROWSER, returning
from tests.support.wires import begin_race, play

pytestmark = IN_BROWSER


def board_of(visitor, name):
    return visitor.page.get_by_role("group", name=f"{name}’s board")


def stock_of(visitor, name):
    return board_of(visitor, name).locator(".count")


async def test_a_late_spectator_sees_no_card_that_a_racer_has_yet_to_draw(visit, server):
    ada, bob = await players(server, 2)
    room, race = await begin_race(ada, bob, seed=GERMAN_WIN.seed)
    await play(ada, race, GERMAN_WIN.moves[:20])
    await play(bob, race, ["draw"] * 2)

    guest = await visit(server)
    await guest.click("Watch")

    await guest.sees(f"Room {room} · 1 watching")
    await expect(stock_of(guest, "Ada")).to_have_text("94")
    await play(bob, race, ["draw"], 3)
    await expect(stock_of(guest, "Ada")).to_have_text("93")
    await guest.page.get_by_label("Follow").select_option("leader")
    await expect(board_of(guest, "Bob")).to_have_count(0)
    await bob.ok("done", race=race)
    await expect(stock_of(guest, "Ada")).to_have_text(str(96 - GERMAN_WIN.moves[:20].count("draw")))
    await ada.ok("done", race=race)
    await guest.sees("Ada wins")


async def test_a_racer_who_stops_goes_on_as_a_spectator(visit, server):
    ada, bob = await players(server, 2)
    room, race = await begin_race(ada, bob, seed=GERMAN_WIN.seed)
    visitor = await visit(server, f"r/{room}", saved=returning(ada))
    await visitor.click("Stop")
    await visitor.confirm("Stop")
    await play(bob, race, ["draw"])
    await expect(stock_of(visitor, "Bob")).to_have_text("95")
