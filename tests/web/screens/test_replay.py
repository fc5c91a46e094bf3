"""Replays, ghosts and analysis in a real browser."""

from playwright.async_api import expect

from tests.support.lines import CHATEAU_WIN, DEAD_END, GERMAN_WIN
from tests.support.parties import players
from tests.support.visitor import IN_BROWSER, returning
from tests.support.wires import begin_race, play

pytestmark = IN_BROWSER


async def finished(server, line, made):
    """Ada plays the whole line, and Bob this many of its moves."""
    ada, bob = await players(server, 2)
    _, race = await begin_race(ada, bob, game=line.game, seed=line.seed)
    for seq, move in enumerate(line.moves, 1):
        server.clock.advance(1)
        for wire in (ada, bob)[: 1 + (seq <= made)]:
            await play(wire, race, [move], seq)
    for wire in (ada, bob):
        await wire.ok("done", race=race)
    return race, bob


async def test_a_replay_steps_seeks_and_plays_and_its_link_is_a_challenge(visit, still_server):
    race, _ = await finished(still_server, GERMAN_WIN._replace(moves=GERMAN_WIN.moves[:30]), 3)
    cy = await visit(still_server, f"replay/{race}")
    await expect(cy.page.locator(".chart path")).to_have_count(2)
    for _ in range(3):
        await cy.click("One move on")
    await expect(cy.page.locator(".count")).to_have_text(["95", "96"])
    await cy.page.get_by_label("Time in the race").fill("12000")
    await expect(cy.page.locator(".count")).to_have_text(["90", "95"])
    await cy.page.get_by_label("Speed").select_option("16")
    await cy.click("Play")
    await cy.sees("0:30.0")

    await cy.click("Race this deal")
    await cy.give_name("Cy")
    await cy.skip_countdown(still_server)
    await cy.type_moves(["draw"])
    await cy.top_of("w", "Queen of hearts")
    await expect(cy.page.get_by_role("list", name="Standings")).to_contain_text("Ada ghost")


async def test_the_analysis_steps_through_a_win(visit, still_server):
    race, bob = await finished(still_server, CHATEAU_WIN, len(CHATEAU_WIN.moves) - 2)
    visitor = await visit(still_server, f"replay/{race}", saved=returning(bob))
    await visitor.click("Analyse")
    await visitor.sees("could still be won when it ended")
    await visitor.page.keyboard.press("End")
    kings = "Foundations: King of clubs, King of diamonds, King of hearts, King of spades"
    await expect(visitor.page.get_by_label(kings)).to_be_visible()


async def test_a_record_that_is_not_open_and_a_page_that_is_not_there_say_so(visit, server):
    ada = await server.wire("Ada")
    _, race = await begin_race(ada, game=DEAD_END.game)
    visitor = await visit(server, f"replay/{race}")
    await visitor.sees((await ada.refused("record", race=race))["message"])
    for path in ("#/constructor", "#/%E0%A4%A"):
        await visitor.go(path)
        await visitor.sees("There is no such page")
