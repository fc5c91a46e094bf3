"""Spectating in a real browser."""

from playwright.async_api import expect

from tests.support.layout import assert_fits
from tests.support.lines import GERMAN_WIN
from tests.support.long_names import LONG_NAMES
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


async def test_a_racer_who_has_finished_claims_the_result_from_one_who_is_away(visit, still_server):
    server = still_server
    ada, bob = [await server.wire(name) for name in LONG_NAMES[:2]]
    room, race = await begin_race(ada, bob, seed=GERMAN_WIN.seed, private=True)
    await play(ada, race, GERMAN_WIN.moves[:3])
    visitor = await visit(server, f"r/{room}", saved=returning(ada))
    stream = await visit(server, f"#/overlay/{room}")
    await bob.socket.close()
    while (await ada.event("room"))["players"][-1]["online"]:
        pass
    server.clock.advance(30)
    await visitor.sees("away · 8")
    await stream.sees("away · 8")

    await ada.ok("done", race=race)
    await expect(visitor.control("Claim the result")).to_be_visible()
    await assert_fits(visitor.page)
    await visitor.click("Claim the result")
    await visitor.sees("You win")
    await visitor.sees(f"Away: {LONG_NAMES[1]}")
    await visitor.sees("gives the cards and a winning line to whoever has it")
    await assert_fits(visitor.page)


async def test_a_ghost_is_ranked_by_its_score_and_plays_until_its_player_stopped(
    visit, still_server
):
    server, (ada, bob) = still_server, await players(still_server, 2)
    _, earlier = await begin_race(ada, seed=GERMAN_WIN.seed)
    await play(ada, earlier, GERMAN_WIN.moves[:3])
    server.clock.advance(100)
    await ada.ok("done", race=earlier)
    room, _ = await begin_race(bob, from_race=earlier, deal=None)
    guest = await visit(server, f"#/overlay/{room}")
    standings = guest.page.get_by_role("list", name="Standings")
    await expect(standings).to_have_text("1 Ada ghost 9 2 Bob 8", use_inner_text=True)

    server.clock.advance(100)
    await guest.page.reload()
    await expect(standings).to_contain_text("stopped · 9")
