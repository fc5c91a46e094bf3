"""The overlay for streams and the caster's desk in a real browser."""

import pytest
from playwright.async_api import expect

from samedeal_server.base.limits import Limits
from tests.support.accessibility import assert_accessible
from tests.support.contestants import finish, in_time
from tests.support.layout import assert_fits
from tests.support.lines import GERMAN_WIN
from tests.support.parties import players
from tests.support.tabs import another_tab
from tests.support.tournaments import organise, take_seat
from tests.support.visitor import IN_BROWSER, returning
from tests.support.wires import begin_race, play

pytestmark = IN_BROWSER


def stock_of(scope, name):
    return scope.get_by_role("group", name=f"{name}’s board").locator(".count")


async def test_a_host_with_no_seat_casts_and_the_overlay_shows_only_the_publics_cards(
    visit, server
):
    ada, bob, cy = [await server.wire(name) for name in ("Ada", "Bob", "Cy")]
    options = {"game": "german", "seed": GERMAN_WIN.seed, "countdown_s": 0, "sit": False}
    room = (await cy.ok("create", **options))["room"]
    host = await visit(server, f"r/{room}", saved=returning(cy))
    await host.click("Casters and officials")
    await expect(host.page).to_have_url(f"{host.home}#/r/{room}")
    await host.page.get_by_label("Player to appoint").fill("cy")
    await host.confirm("Appoint")
    await host.confirm("Done")
    await host.sees("Cast by Cy, who sees every board live")
    await assert_fits(host.page)
    await host.click("Stream this")
    link = await host.page.get_by_label("The overlay’s link").input_value()
    assert link == f"{host.home}#/overlay/{room}"
    await expect(host.page.locator(".preview")).to_contain_text("Waiting for players")

    # The room would close if its host left it by going elsewhere, and a new page must find it.
    await host.go("#/")
    await host.page.reload()
    await host.click("Return")
    await host.click("Caster’s desk")
    stream = await another_tab(host, f"#/overlay/{room}")
    for wire in (ada, bob):
        await wire.ok("join", room=room)
    await host.click("Start now")
    race = (await ada.event("board"))["race"]
    await play(ada, race, ["draw"])
    await play(bob, race, GERMAN_WIN.moves[:20])
    await host.click("Show Bob")
    await expect(host.control("Show Bob")).to_have_attribute("aria-pressed", "true")
    await host.click("Ada side by side")
    drawn = GERMAN_WIN.moves[:20].count("draw")
    await expect(stock_of(host.page.locator(".desk-boards"), "Bob")).to_have_text(str(96 - drawn))
    await expect(stock_of(stream.page, "Ada")).to_have_text("95")
    await expect(stock_of(stream.page, "Bob")).to_have_text("95")
    await assert_fits(host.page)

    for wire in (ada, bob):
        await wire.ok("done", race=race)
    await stream.sees("Bob wins")
    await expect(stream.page.locator(".series-score")).to_have_text("Ada0 – 1Bob")
    await expect(stream.page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    await expect(stream.page.get_by_role("link")).to_have_count(0)
    await host.click("Start another race")
    await stream.sees("Race 2")
    assert room not in await stream.page.content()


async def test_an_overlay_that_must_sign_in_shows_no_cards_as_a_caster(visit, start_server):
    server = await start_server()
    ada, cy = await players(server, 2)
    await server.stop()
    server = await start_server(members_only=True)
    ada, cy = [await server.wire(token=wire.token) for wire in (ada, cy)]
    room = (await ada.ok("create", game="german", seed=GERMAN_WIN.seed, countdown_s=0))["room"]
    await ada.ok("appoint", room=room, player=cy.id, role="caster")
    await ada.ok("start", room=room)
    await play(ada, (await ada.event("board"))["race"], GERMAN_WIN.moves[:3])
    stream = await visit(server, f"#/overlay/{room}?rows=5", saved=returning(cy))
    await expect(stream.page.locator(".bars")).to_have_text("Ada 9", use_inner_text=True)
    await expect(stream.page.locator(".ranking")).to_contain_text("Ada")
    await expect(stream.page.locator(".card")).to_have_count(0)


async def test_the_overlay_follows_a_knockout_to_its_winner(visit, still_server):
    server, (*entrants, organiser) = still_server, await players(still_server, 4)
    code = await organise(organiser, "knockout", *entrants, break_s=60)
    stream = await visit(server, f"#/overlay/{code}")
    await stream.sees("3 players so far")
    while (await organiser.ask("start_round", tournament=code))["type"] != "ok":
        server.clock.advance(1)

    async def shows(text):
        """A tournament's events wait for the clock."""
        while text not in await stream.page.text_content("main"):
            server.clock.advance(0.25)

    for deal, news in ((1, "Ada wins round 1"), (2, "Ada winsClub night")):
        left = entrants[: 4 - deal]
        seats = [await take_seat(server, wire, code, deal) for wire in left]
        await shows("Time left")
        await expect(stream.page.locator(".shots .frame")).to_have_count(1)
        for n, (wire, seat) in enumerate(zip(left, seats, strict=True)):
            await finish(wire, seat, 3 - n)
        await shows(news)
    await stream.sees("out in round 1")
    assert code not in await stream.page.content()


async def in_round_one(server, format="rounds", **options):
    """Ada leads Bob and Cy. Returns the tournament's code, its organiser, and each one's seat."""
    *entrants, organiser = await players(server, 4)
    code = await organise(organiser, format, *entrants, break_s=60, **options)
    while (await organiser.ask("start_round", tournament=code))["type"] != "ok":
        server.clock.advance(1)
    seats = {wire: await take_seat(server, wire, code, 1) for wire in entrants}
    for score, (wire, seat) in zip((3, 2, 1), seats.items(), strict=True):
        await play(wire, seat.race, seat.line(score))
    return code, organiser, seats


async def comes_to_show(server, part, text):
    """A tournament's events wait for the clock."""
    while text not in "".join(await part.all_text_contents()):
        server.clock.advance(0.25)


@pytest.mark.parametrize("chosen", [False, True], ids=["as the leader", "by the desk"])
async def test_a_disqualified_player_is_taken_off_the_air(visit, still_server, chosen):
    code, organiser, seats = await in_round_one(still_server)
    ada, *_ = seats
    if chosen:
        await organiser.ok("set_overlay", tournament=code, show="players", players=[ada.id])
    page = (await visit(still_server, f"#/overlay/{code}")).page
    await comes_to_show(still_server, page.locator(".shots .name"), "Ada")
    await organiser.ok("disqualify", tournament=code, player=ada.id)
    await comes_to_show(still_server, page.locator(".bar").last, "Adadisqualified")
    await expect(page.locator(".shots .name")).to_have_text(["Bob"])
    await expect(page.locator(".keys .who")).to_have_text(["Bob", "Cy"])


async def test_the_table_of_round_one_has_the_live_scores(visit, still_server):
    code, organiser, _ = await in_round_one(still_server)
    await organiser.ok("set_overlay", tournament=code, show="table")
    page = (await visit(still_server, f"#/overlay/{code}")).page
    await comes_to_show(still_server, page.locator(".ranking"), "Ada3")
    await expect(page.locator(".ranking td:nth-child(3)")).to_have_text(["3", "2", "1"])
    await assert_accessible(page)


async def test_the_desk_lets_go_of_a_player_who_has_left(visit, server):
    ada, bob, cy, host = await players(server, 4)
    room = (await host.ok("create", game="german", seats=4, sit=False))["room"]
    for wire in (ada, bob, cy):
        await wire.ok("join", room=room)
    desk = await visit(server, f"#/desk/{room}", saved=returning(host))
    await desk.click("Show Ada")
    await desk.click("Bob side by side")
    await expect(desk.page.locator(".on-air")).to_have_count(2)
    await assert_accessible(desk.page)
    await bob.ok("leave", room=room)
    await expect(desk.control("Show Ada")).to_have_attribute("aria-pressed", "true")
    await ada.ok("leave", room=room)
    await expect(desk.control("The leader")).to_have_attribute("aria-pressed", "true")
    await expect(desk.control("Cy side by side")).to_have_count(0)


async def test_ten_long_names_and_held_back_boards_fit_the_overlay(visit, start_server):
    server = await start_server(limits=Limits().without_counts())
    wires = [await server.wire(f"{'W' * 20} {n}") for n in range(10)]
    room, race = await begin_race(*wires, game="german", seed=GERMAN_WIN.seed)
    stream = await visit(server, f"#/overlay/{room}")
    await play(wires[0], race, GERMAN_WIN.moves[:20])
    await stream.sees("Boards are held back at the last card that every racer has drawn")
    await expect(stream.page.locator(".key")).to_have_count(6)
    for width, height in ((1280, 720), (1920, 1080)):
        await stream.page.set_viewport_size({"width": width, "height": height})
        for part in await stream.page.locator(".key, .bar, .chart svg").all():
            await expect(part).to_be_in_viewport(ratio=0.99)
    await assert_accessible(stream.page)
    await stream.page.set_viewport_size({"width": 480, "height": 720})
    await expect(stream.page.locator(".shots")).to_be_hidden()


async def test_the_audience_has_the_desk_but_not_its_previews(visit, still_server):
    (ada,) = await players(still_server, 1)
    room = (await ada.ok("create", game="german"))["room"]
    desk = await visit(still_server, f"#/desk/{room}")
    await desk.click("Stream this")
    await expect(desk.page.locator(".preview .news")).to_have_count(2)
    await assert_accessible(desk.page)
    assert (await in_time(still_server, ada, "audience"))["watching"] == 1
