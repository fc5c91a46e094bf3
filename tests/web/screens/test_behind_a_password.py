"""The page of a members-only server, behind a proxy that asks for a password."""

import json

import pytest

from tests.support.lines import CHATEAU_WIN
from tests.support.proxies import Nginx
from tests.support.sdk_races import begin, send_all
from tests.support.server_command import operate
from tests.support.visitor import IN_BROWSER

pytestmark = IN_BROWSER


@pytest.mark.parametrize("route", ["replay", "#/replay"])
async def test_a_member_saves_a_record(browser, start_server, tmp_path, route):
    server = await start_server(prefix=Nginx.prefix, members_only=True)
    ada = await server.client("Ada", invite=(await operate(server, "invite")).split()[3])
    _, (race,) = await begin(CHATEAU_WIN, ada)
    await send_all(race, CHATEAU_WIN.moves)

    with Nginx(tmp_path, server.address, password="hunter2") as proxy:
        async with await browser.new_context(ignore_https_errors=True) as tabs:
            await tabs.add_init_script(
                f'localStorage["samedeal:/solitaire/:token"] = "{ada.token}"'
            )
            page = await tabs.new_page()
            await page.goto(
                f"https://club:hunter2@127.0.0.1:{proxy.port}/solitaire/{route}/{race.id}"
            )
            async with page.expect_download() as download:
                await page.get_by_role("button", name="Save").click()
            saved = await (await download.value).path()
            assert json.loads(saved.read_text())["race"] == race.id
            assert "hunter2" not in await page.evaluate("document.baseURI")
