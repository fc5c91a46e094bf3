"""The best race in play in a real browser, and an open page after an upgrade."""

from playwright.async_api import expect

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
