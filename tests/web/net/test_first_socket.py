"""A page that is loaded while its socket cannot get through."""

from tests.support.visitor import IN_BROWSER

pytestmark = IN_BROWSER


async def test_a_page_whose_first_socket_hangs_says_so(visit, server):
    async def prepare(page):
        await page.add_init_script("window.WebSocket = class { close() {} }")
        await page.clock.install()

    visitor = await visit(server, "#/r/ABCDEF", prepare=prepare)
    await visitor.page.clock.run_for(2000)

    assert await visitor.page.locator("#offline").text_content() == (
        "Reconnecting… Racing needs the server. The rules and the lessons work without it."
    )
