"""The daily challenge and its archive in a real browser."""

from playwright.async_api import expect

from tests.support.contestants import DAY_S, play_daily
from tests.support.visitor import IN_BROWSER, returning

pytestmark = IN_BROWSER


async def test_a_daily_is_played_ranked_live_and_then_practised_from_the_archive(
    visit, still_server
):
    server, (ada, bob) = still_server, [await still_server.wire(name) for name in ("Ada", "Bob")]
    deal = await play_daily(server, bob, 1)
    onlooker = await visit(server, "#/daily")
    await onlooker.sees("Bob")
    visitor = await visit(server, "#/daily", saved=returning(ada))
    await visitor.control("Play").last.click()
    await visitor.confirm("Start")
    await visitor.dealt()
    server.clock.advance(60)
    await visitor.type_moves(deal.line(4))
    await visitor.go("#/")
    await visitor.click("Resume")
    await visitor.click("Stop")
    await visitor.confirm("Stop")

    await visitor.sees("You reached 4 of 52")
    await expect(visitor.control("Share your result")).to_be_visible()
    await expect(visitor.control("Replay")).to_have_count(0)
    await visitor.click("See the leaderboard")
    await expect(visitor.page.locator("tr.mine td").first).to_have_text("1")
    while not await onlooker.page.get_by_text("Ada").count():
        server.clock.advance(1)

    server.clock.advance(DAY_S)
    await visitor.go("#/daily")
    await visitor.click("The day before")
    await expect(visitor.control("Replay")).to_have_count(2)
    await visitor.control("Practise").last.click()
    await visitor.skip_countdown(server)
    await visitor.type_moves(deal.line(1))
    await visitor.top_of("f", "Ace")
