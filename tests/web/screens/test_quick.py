"""A quick match in a real browser."""

from playwright.async_api import expect

from tests.support.contestants import in_time
from tests.support.visitor import IN_BROWSER, returning

pytestmark = IN_BROWSER


async def test_a_quick_match_offers_a_bot_finds_a_rival_and_shows_the_ratings(visit, still_server):
    server, (ada, bob) = still_server, [await still_server.wire(name) for name in ("Ada", "Bob")]
    visitor = await visit(server, saved=returning(ada))
    await visitor.click("Quick match")
    await visitor.sees("your rating is 1500")
    while not await visitor.control("Race a bot instead").count():
        server.clock.advance(1)
    await bob.ok("quick", game="german")
    race = (await in_time(server, bob, "board"))["race"]
    await visitor.dealt()
    await bob.ok("done", race=race)
    await visitor.click("Stop")
    await visitor.confirm("Stop")

    (change,) = (r for r in (await bob.event("result"))["ratings"] if r["player"] == ada.id)
    await expect(visitor.page.locator("tr.mine")).to_contain_text(f"{change['after']} (")
    await visitor.click("New rival")
    await visitor.sees("Looking for a rival")
