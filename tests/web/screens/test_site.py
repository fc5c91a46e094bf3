"""Everything around a race in a real browser: rooms, dailies, quick match and accounts."""

from playwright.async_api import expect

from tests.support.contestants import DAY_S, finish, in_time, open_daily, play_daily
from tests.support.servers import LocalServer
from tests.support.visitor import returning
from tests.support.wires import begin_race

HOSTILE = ["<img src=x onerror=f()>", "[bold]x", "=1+1", "真true", "&amp;"]


async def test_a_room_is_made_as_asked_under_a_path_prefix_with_no_token_in_a_url(visit, tmp_path):
    async with LocalServer(tmp_path / "db", prefix="/solitaire") as server:
        ada = await visit(server, prefix="/solitaire")
        await ada.click("Play a friend")
        await ada.click("Chateau")
        await ada.page.get_by_label("Variant").select_option("chateau-double")
        await ada.page.get_by_label("Seats").fill("3")
        await ada.page.get_by_label("Deal").first.select_option("shuffled")
        await ada.page.get_by_label("Allow undo").uncheck()
        await ada.click("Create the room")
        await ada.give_name("Ada")
        invite = await ada.page.get_by_label("Invite link").input_value()

        bob = await visit(server, invite.removeprefix(ada.home), prefix="/solitaire")
        await bob.sees("Undo off")
        await bob.click("Take a seat")
        await bob.give_name("ADA")
        await expect(bob.page.locator("dialog [role=alert]")).to_contain_text("taken")
        await bob.give_name("Bob")
        await ada.page.get_by_label("Add a bot").select_option("hard")
        await bob.sees("House Hard")
        await ada.click("Remove Bob")
        await bob.sees("The host removed you")
        await ada.click("Start now")
        await ada.dealt()

        await expect(ada.page.locator(".playable .card")).to_have_count(104)
        token = await ada.page.evaluate("localStorage['samedeal:/solitaire/:token']")
        home = ada.home.removeprefix("http")
        assert [url for url in ada.urls if home not in url or token in url] == []
        for visitor in (ada, bob):
            await visitor.page.close()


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
    await expect(visitor.page.locator(".countdown")).to_be_visible()
    server.clock.advance(3)
    await visitor.dealt()
    await visitor.type_moves(deal.line(1))
    await visitor.top_of("f", "Ace")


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


async def test_a_device_is_linked_and_signed_out_and_the_account_is_deleted(visit, server):
    laptop, phone = [await visit(server, "#/account") for _ in range(2)]
    await laptop.give_name("Zoë")
    await laptop.click("Zoë")
    await laptop.click("Link a device")
    code = await laptop.page.locator(".secret").inner_text()
    await phone.page.get_by_label("Link code").fill(f" {code.lower()} ")
    await phone.page.keyboard.press("Enter")
    await phone.sees("Another device")

    await laptop.click("Done")
    other = laptop.page.get_by_role("listitem").filter(has_text="Another device")
    await other.get_by_role("button").click()
    await phone.sees("New here")
    await laptop.click("Delete…")
    await laptop.page.get_by_label("Type your name").fill("Zoë")
    await laptop.click("Delete for good")
    await laptop.sees("New here")


async def test_hostile_names_stay_text_on_every_screen(visit, server):
    host, *rivals = wires = [await server.wire(name) for name in HOSTILE]
    for wire in wires:
        await finish(wire, await open_daily(wire), 0)
    room, race = await begin_race(host, *rivals)
    visitor = await visit(server)

    async def look(path, names):
        await visitor.go(path)
        for name in names:
            await expect(visitor.page.locator("main")).to_contain_text(name)
        await expect(visitor.page.locator("main img")).to_have_count(0)

    await look("#/", HOSTILE[:1])
    await look(f"#/watch/{room}", HOSTILE)
    await look(f"#/player/{host.id}", HOSTILE[:1])
    for wire in wires:
        await wire.ok("done", race=race)
    for path in (f"#/replay/{race}", "#/daily", f"#/overlay/{room}", "#/leaders/chateau"):
        await visitor.go("#/rules")
        await visitor.sees("There is no redeal")
        await look(path, HOSTILE)
