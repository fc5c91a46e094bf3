"""Chat in a real browser."""

from playwright.async_api import expect

from samedeal_server.storage.moderation.moderation import Moderation
from tests.support.layout import assert_fits
from tests.support.lines import GERMAN_WIN
from tests.support.parties import open_room, players, ready_up
from tests.support.relay import Relay
from tests.support.tournaments import organise
from tests.support.visitor import IN_BROWSER, next_move, returning

pytestmark = IN_BROWSER

HOSTILE = "<img src=x onerror=f()> שלום"


async def test_a_rooms_chat_waits_for_a_racer_and_loses_nothing_typed(visit, server):
    ada, bob = await players(server, 2)
    room = (await ada.ok("create", game="german", seed=GERMAN_WIN.seed, countdown_s=0))["room"]
    await bob.ok("join", room=room)
    await bob.ok("say", room=room, text=HOSTILE)
    async with Relay(server) as relay:
        relay.close_first = server.close_first
        visitor = await visit(relay, f"r/{room}", saved=returning(ada))
        page = visitor.page
        box, lines = page.get_by_label("Your message"), page.get_by_role("log").locator("p")
        await box.fill("x" * 201)
        await box.press("Enter")
        await expect(page.locator(".chat .problem")).to_contain_text("200")
        await expect(box).to_have_value("x" * 201)

        await box.fill("Ready?")
        relay.losing_replies = True
        await box.press("Enter")
        await bob.event("said", text="Ready?")
        relay.cut()
        await visitor.sees("may not have been sent")
        await expect(lines).to_have_text([f"Bob {HOSTILE}", "Ada Ready?"])

        await visitor.click("Start now")
        await visitor.dealt()
        race = (await bob.event("board"))["race"]
        await bob.ok("say", room=room, text="The next card is an ace")
        await bob.ok("say", room=room, emote="good_luck")
        await visitor.sees("text waits")
        await box.press("End")
        await box.press_sequentially(" dd")
        await expect(box).to_have_value("Ready? dd")
        await box.press("Escape")
        await page.keyboard.press("d")
        assert await next_move(ada) == "draw"
        assert (await ada.ok("board", race=race))["seq"] == 1
        await expect(lines).to_have_count(3)
        await assert_fits(page)

        await ada.ok("say", room=room, text="My own")
        await visitor.sees("My own")
        await ada.ok("done", race=race)
        await expect(lines.nth(2)).to_have_text("Bob The next card is an ace")
        await expect(lines.nth(3)).to_have_text("Bob Good luck!")
        await expect(box).to_have_value("Ready? dd")
        await visitor.leave()


async def test_a_tournaments_speaker_is_muted_silenced_and_reported(visit, server):
    ada, bob = await players(server, 2)
    await Moderation(server.store.db, server.clock.now().wall_ms).appoint(ada.id, moderator=True)
    code = await organise(ada, "rounds", bob)
    await bob.ok("say", tournament=code, text=HOSTILE)
    visitor = await visit(server, f"t/{code}", saved=returning(ada))
    await visitor.click("Wow!")
    await bob.event("said", emote="wow")
    for verb in ("Silence", "Mute", "Report"):
        await visitor.page.locator(".chat").get_by_role("button", name="Bob").click()
        await visitor.confirm(verb)
        await expect(visitor.page.get_by_role("dialog", name="Bob")).to_have_count(0)
    await visitor.confirm("Send the report")
    await visitor.sees("The moderators have your report")
    assert (await bob.refused("say", tournament=code, emote="oops"))["code"] == "forbidden"
    await visitor.page.reload()
    await visitor.sees("Muted: Bob")
    await expect(visitor.page.get_by_role("log")).to_have_text("Ada Wow!")
    await visitor.go("#/moderation")
    await expect(visitor.page.locator(".quoted")).to_have_text(HOSTILE)


async def test_a_reload_in_a_race_keeps_the_lines_that_the_racer_had(visit, server):
    ada, bob = await players(server, 2)
    room = await open_room(ada, bob)
    await bob.ok("say", room=room, text="Before")
    await ready_up(room, ada, bob)
    await bob.ok("say", room=room, text="Held")
    await ada.ok("say", room=room, text="My own")
    visitor = await visit(server, f"r/{room}", saved=returning(ada))
    await expect(visitor.page.get_by_role("log").locator("p")).to_have_text(
        ["Bob Before", "Ada My own"]
    )
