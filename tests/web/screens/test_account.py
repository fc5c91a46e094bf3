"""Devices and accounts in a real browser."""

from tests.support.visitor import IN_BROWSER

pytestmark = IN_BROWSER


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
