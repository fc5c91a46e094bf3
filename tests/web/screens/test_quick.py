"""A quick match in a real browser."""

from playwright.async_api import expect

from tests.support.contestants import in_time, meet
from tests.support.layout import assert_fits
from tests.support.relay import Relay
from tests.support.tabs import another_tab
from tests.support.visitor import IN_BROWSER, returning
from tests.support.wires import begin_race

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
    await bob.ok("move", race=race, seq=1, move="draw")
    await bob.ok("done", race=race)
    await visitor.click("Stop")
    await visitor.confirm("Stop")

    (change,) = (r for r in (await bob.event("result"))["ratings"] if r["player"] == ada.id)
    await expect(visitor.page.locator("tr.mine")).to_contain_text(f"{change['after']} (")
    await visitor.click("New rival")
    await visitor.sees("Looking for a rival")


async def test_two_tabs_share_one_search_and_say_when_it_has_ended(visit, still_server):
    server, (ada, bob) = still_server, [await still_server.wire(name) for name in ("Ada", "Bob")]
    first = await visit(server, "#/quick/german", saved=returning(ada))
    await first.sees("Looking for a rival")
    second = await another_tab(first)
    await second.sees("Live rooms")
    await first.page.evaluate("localStorage['samedeal:/:game'] = 'chateau'")
    await second.click("Quick match")
    await second.sees("German · your rating")
    await second.click("Cancel")
    await first.sees("You cancelled this search elsewhere")
    await first.click("Search again")
    await first.sees("Looking for a rival")
    await second.click("Quick match")
    await second.sees("Looking for a rival")
    await second.go("#/")
    await second.click("Race a bot")
    await second.sees("That search will end when this race begins")
    await second.confirm("Cancel")
    await second.go("#/quick/chateau")
    await second.sees("This search will replace it")
    await second.click("Start anyway")
    await first.sees("You are searching for another game elsewhere")
    await assert_fits(first.page)

    await first.go("#/rules")  # Leaving a search that has ended must not end the other tab's.
    await first.sees("Controls")
    await bob.ok("quick", game="chateau")
    room = (await in_time(server, bob, "matched"))["room"]
    await expect(second.page.locator(".countdown")).to_be_visible()
    await first.sees("Your Chateau race is starting")
    await assert_fits(first.page)
    await first.click("Go to it")
    await expect(first.page).to_have_url(f"{first.home}#/r/{room}")
    await expect(first.control("Go to it")).to_have_count(0)


async def test_a_match_takes_a_player_out_of_practice(visit, still_server):
    server, (ada, bob) = still_server, [await still_server.wire(name) for name in ("Ada", "Bob")]
    await ada.ok("quick", game="german")
    visitor = await visit(server, saved=returning(ada))
    await visitor.click("Practise with hints")
    await visitor.dealt()
    await bob.ok("quick", game="german")
    room = (await in_time(server, bob, "matched"))["room"]
    await expect(visitor.page).to_have_url(f"{visitor.home}#/r/{room}")
    await visitor.sees("A quick match has only emotes")


async def test_a_search_outlasts_a_wait_and_a_cut_but_not_another_race(visit, still_server):
    server, (ada, bob) = still_server, [await still_server.wire(name) for name in ("Ada", "Bob")]
    for _ in range(2):
        for wire in (ada, bob):
            await wire.ok("quick", game="chateau")
        await ada.ok("leave", room=(await in_time(server, ada, "matched"))["room"])
    async with Relay(server) as relay:
        relay.close_first = server.close_first
        options = {"saved": returning(ada), "prepare": lambda page: page.clock.install()}
        visitor = await visit(relay, "#/quick/chateau", **options)
        await visitor.sees("You have left several matches before they began")
        server.clock.advance(30)
        await visitor.page.clock.fast_forward(30_000)
        await visitor.sees("Looking for a rival")

        async with visitor.page.expect_websocket():
            relay.cut()
        await visitor.sees("Looking for a rival")
        relay.losing_replies = True
        _, race = await begin_race(ada)
        relay.cut()
        await visitor.sees("You have begun another race")
        await ada.ok("done", race=race)

        # A rival who has yet to finish does not hold back the next search.
        await ada.ok("done", race=(await meet(server, ada, bob)).race)
        await expect(visitor.control("Go to it")).to_have_count(0)
        await visitor.click("Search again")
        await visitor.sees("Looking for a rival")
        await visitor.leave()
