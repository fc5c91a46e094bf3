"""A club's own server in one room, as a phone reaches it over plain HTTP."""

import json

import segno
from playwright.async_api import expect

from samedeal_server.base.codes import hash_code
from samedeal_server.storage.moderation.moderation import Moderation
from tests.support.accessibility import assert_accessible
from tests.support.layout import assert_fits
from tests.support.visitor import IN_BROWSER, LAN_HOST, PHONE

pytestmark = IN_BROWSER

SITE_NAME = "<i>The Thursday Patience and Solitaire Club</i> of Westgate"
NOTICE = "Doors open at <7>."

# The squares of the page's QR code, read from its picture, with the margin.
_READ_SQUARES = """(picture) => {
    const [path, { width }] = [picture.firstChild, picture.viewBox.baseVal];
    const line = (each) => Array.from({ length: width }, (_, n) => each(n + 0.5));
    return line((y) => line((x) => Number(path.isPointInFill(new DOMPoint(x, y)))));
}"""


async def test_a_stranger_needs_an_invite_and_then_everything_works(visit, start_server):
    server = await start_server(
        members_only=True, site_name=SITE_NAME, notice=NOTICE, lan_host=LAN_HOST
    )
    now_ms = server.clock.now().wall_ms
    operator = Moderation(server.store.db, now_ms)
    await operator.invite(hash_code("FIRST"), now_ms + 600_000)
    ada = await visit(server, "join/FIRST")
    await expect(ada.page).to_have_title(SITE_NAME)
    await expect(ada.control("Daily")).to_be_hidden()
    await assert_fits(ada.page)
    await ada.give_name("Ada")
    await ada.sees(NOTICE)
    await assert_fits(ada.page)
    wire = await server.wire(token=await ada.page.evaluate("localStorage['samedeal:/:token']"))
    await operator.appoint(wire.id, moderator=True)
    made = await wire.ok("create_club", name="Aces")
    options = {"game": "german", "deal": "shuffled", "countdown_s": 0}
    room = (await wire.ok("create", **options))["room"]

    await ada.go(f"#/r/{room}")
    link = f"http://{LAN_HOST}:{server.port}/r/{room}"
    await expect(ada.page.get_by_label("Invite link")).to_have_value(link)
    squares = [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=4)]
    assert await ada.page.locator(".qr").evaluate(_READ_SQUARES) == squares

    bob = await visit(server, f"join/{made['invite']}", host=LAN_HOST, screen=PHONE)
    await bob.sees("You are invited to Aces")
    await bob.go("join/REPLACED")
    await bob.sees("That invite is wrong")
    await assert_accessible(bob.page)
    await bob.go(f"r/{room}")
    assert not await bob.page.evaluate("isSecureContext")
    await bob.page.get_by_label("Invite link or code").fill("wrong")
    await bob.give_name("Bob")
    await bob.sees("That invite is wrong")
    await bob.page.get_by_label("Invite link or code").fill(f"{bob.home}join/{made['invite']}")
    await bob.click("Join")
    await bob.click("Copy invite")
    await expect(bob.page.get_by_label("Text to copy")).to_have_value(link)
    await bob.click("Close")
    assert len((await wire.ok("club", club=made["club"]))["members"]) == 2
    await bob.click("Take a seat")
    await bob.sees("New to these games?")
    await bob.click("Skip")
    await bob.click("I’m ready")
    await wire.ok("ready", room=room)
    race = (await wire.event("room", room=room, phase="racing"))["race"]
    await bob.dealt()
    await bob.type_moves(["draw"])
    await bob.click("Stop")
    await bob.confirm("Stop")
    await wire.ok("done", race=race)
    await bob.click("Replay")
    async with bob.page.expect_download() as download:
        await bob.click("Save")
    record = json.loads((await (await download.value).path()).read_text())
    assert sorted(len(row["moves"]) for row in record["players"]) == [0, 1]

    await wire.ok("ban", player="Bob")
    await bob.sees("This server is for its members")
    await bob.page.get_by_label("Link code").fill((await wire.ok("link"))["code"])
    await bob.click("Sign in")
    await bob.sees("Race this deal")


async def test_a_member_whose_name_is_taken_gets_a_qr_code_and_a_stranger_none(visit, start_server):
    server = await start_server(members_only=True)
    now_ms = server.clock.now().wall_ms
    await Moderation(server.store.db, now_ms).invite(hash_code("FIRST"), now_ms + 600_000)
    ada, stranger = await server.wire(), await server.wire()
    await ada.ok("hello", name="Ada", invite="FIRST")
    assert (await stranger.ask("qr", text="a", invite="WRONG"))["code"] == "not_found"

    phone = await visit(server, "join/FIRST", screen=PHONE)
    await phone.give_name("Ada")
    await phone.click("That is me")
    await expect(phone.page.locator("dialog .qr")).to_be_visible()
    code = (await ada.ok("link"))["code"]
    await phone.page.locator("dialog").get_by_label("Link code").fill(code)
    await phone.confirm("Sign in")
    await phone.sees("Race a bot")
