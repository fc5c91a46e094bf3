"""The best race in play in a real browser, and an open page after an upgrade."""

from playwright.async_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.layout import assert_fits
from tests.support.parties import players
from tests.support.visitor import IN_BROWSER, returning
from tests.support.wires import begin_race

pytestmark = IN_BROWSER

_HEAR_OF_AN_UPGRADE = """() => {
    window.old = true;
    document.querySelector("meta[name=web-client]").content = "older";
}"""


async def test_it_moves_from_race_to_race_and_upgrades_between_them(visit, server):
    ada, bob, cy = await players(server, 3)
    visitor = await visit(server, saved=returning(cy), prepare=lambda page: page.clock.install())
    page = visitor.page

    async def wait_for(text):
        while text not in await page.inner_text("main"):
            await page.clock.fast_forward(4000)

    async def is_old_after_a_while():
        await page.clock.run_for(5000)
        return await page.evaluate("window.old")

    await visitor.click("Watch now")
    await visitor.sees("Nobody is racing just now")
    first, race = await begin_race(ada)
    await wait_for(f"Room {first}")
    second, last_race = await begin_race(bob)
    await ada.ok("done", race=race)
    await wait_for(f"Room {second}")

    await page.evaluate(_HEAR_OF_AN_UPGRADE)
    assert await is_old_after_a_while()
    await page.get_by_label("Your message").fill("Well done")
    await bob.ok("done", race=last_race)
    await visitor.sees("The next race will show here")
    assert await is_old_after_a_while()
    async with page.expect_event("load"):
        await page.keyboard.press("Enter")
        await expect(page.get_by_label("Your message")).to_have_value("")
        await page.clock.run_for(3000)
    await bob.event("said", text="Well done")
    await visitor.sees("Nobody is racing just now")


async def test_it_is_moved_on_through_every_race_in_play(visit, still_server):
    rooms = [(await begin_race(wire))[0] for wire in await players(still_server, 3)]
    visitor = await visit(still_server, "#/live")
    heading, shown = visitor.page.locator(".side header .muted"), []
    for _ in rooms:
        shown.append((await heading.inner_text()).split()[1])
        await visitor.control("Next race").press("Enter")
        await expect(heading).not_to_contain_text(shown[-1])
    assert sorted(shown) == sorted(rooms)
    await assert_fits(visitor.page)
    await visitor.page.set_viewport_size({"width": 360, "height": 400})
    await assert_accessible(visitor.page)
