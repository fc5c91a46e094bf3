"""Devices and accounts in a real browser."""

from playwright.async_api import expect

from tests.support.layout import assert_fits
from tests.support.tabs import another_tab
from tests.support.visitor import IN_BROWSER, PHONE

pytestmark = IN_BROWSER

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
NAME = "Zoë" + "W" * 21


async def test_an_account_is_followed_by_every_tab_and_device_until_it_is_deleted(visit, server):
    laptop = await visit(server, "#/account", user_agent=FIREFOX)
    tab = await another_tab(laptop, "#/new")
    await tab.click("Create the room")
    await tab.give_name("  ")
    await tab.sees("The name cannot be only spaces")
    await laptop.page.evaluate("void (navigator.storage.persist = async () => (self.kept = true))")
    await laptop.give_name(NAME)
    await expect(tab.page.locator("dialog")).to_have_count(0)
    assert tab.page.url.endswith("#/new")
    assert await laptop.page.evaluate("self.kept")
    for each in (laptop, tab):
        await each.click(NAME)
        await each.sees("Firefox on Linux")

    await laptop.click("Make a key")
    await laptop.click("Done")
    await tab.click("Replace the key")
    await tab.sees("The key that you saved will stop working")
    await tab.click("Cancel")

    await laptop.click("Link a device")
    code = await laptop.page.locator(".secret").inner_text()
    phone = await visit(server, "#/account", screen=PHONE, user_agent=IPHONE)
    await phone.page.get_by_label("Link code").fill(f" {code.lower()} ")
    await phone.page.keyboard.press("Enter")
    await phone.sees("Firefox on Linux")
    other = tab.page.get_by_role("listitem").filter(has_text="Safari on iPhone")
    await expect(other).to_be_visible()
    await assert_fits(tab.page)
    await other.get_by_role("button").click()
    await tab.sees("Sign out Safari on iPhone?")
    await tab.confirm("Sign out")
    await phone.sees("New here")

    await laptop.click("Done")
    await laptop.click("Delete…")
    await laptop.page.get_by_label("Type your name").fill(NAME)
    await laptop.click("Delete for good")
    for each in (laptop, tab):
        await each.sees("New here")
