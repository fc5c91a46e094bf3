"""A room's lobby in a real browser."""

from playwright.async_api import expect

from tests.support.layout import assert_fits
from tests.support.long_names import LONG_NAMES
from tests.support.parties import open_room
from tests.support.visitor import IN_BROWSER, returning

pytestmark = IN_BROWSER


async def test_the_host_role_passes_on_and_the_focus_stays_where_it_was(visit, still_server):
    server = still_server
    host, heir, third = [await server.wire(name) for name in LONG_NAMES]
    room = await open_room(host, heir, seats=3)
    visitor = await visit(server, f"r/{room}", saved=returning(heir))
    await visitor.control("I’m ready").focus()

    await host.socket.close()
    await visitor.sees("host · offline")
    server.clock.advance(30)
    await visitor.sees("You are the host now")
    await expect(visitor.page.locator("li", has_text=LONG_NAMES[0])).to_contain_text("away")
    await third.ok("join", room=room)
    await expect(visitor.control(f"Remove {LONG_NAMES[2]}")).to_be_visible()
    await expect(visitor.control("I’m ready")).to_be_focused()
    await visitor.page.locator("#notices").evaluate("notices => notices.replaceChildren()")
    await assert_fits(visitor.page)


async def test_a_guest_reads_the_rules_of_the_room_and_sees_its_race_start(visit, still_server):
    ada = await still_server.wire("Ada")
    room = await open_room(ada, game="chateau", countdown_s=3)
    guest = await visit(still_server, f"r/{room}")
    await guest.sees("1 watching")
    await guest.click("Rules")
    await expect(guest.page.get_by_role("dialog", name="Chateau")).to_contain_text("foundation")

    await ada.ok("start", room=room)
    await expect(guest.page.locator(".countdown")).to_be_visible()
    await expect(guest.page.locator("dialog")).to_have_count(0)
