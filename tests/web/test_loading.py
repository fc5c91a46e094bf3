"""How the page arrives: with a file missing, offline, and across an upgrade."""

import asyncio
import re
import shutil
from importlib.resources import files

import pytest
from playwright.async_api import expect

from samedeal_client import Client
from samedeal_protocol.lessons import lessons
from samedeal_server.base.limits import Limits
from samedeal_server.net import pages
from tests.support.lines import CHATEAU_WIN
from tests.support.server_command import operate
from tests.support.visitor import IN_BROWSER, LAN_HOST, returning, seated

pytestmark = IN_BROWSER

_IS_KEPT = "navigator.serviceWorker.controller?.state === 'activated'"
_KEPT_ADDRESSES = """async () => {
    const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(lists)).flat().map((request) => request.url);
}"""


async def until(page, condition):
    """Playwright's own wait evaluates text in the page, which its policy forbids."""
    while not await page.evaluate(condition):
        await asyncio.sleep(0.05)


async def visit_once(visit, server, path="", **options):
    visitor = await visit(server, path, service_workers="allow", **options)
    await until(visitor.page, _IS_KEPT)
    return visitor


def forget_failed_requests(visitor):
    expected = ("Failed to load resource", "WebSocket connection")
    visitor.errors[:] = [error for error in visitor.errors if not error.startswith(expected)]


@pytest.mark.parametrize("lost", ["*.js", "*.css", "*"])
async def test_a_page_whose_file_does_not_come_says_so(visit, server, lost):
    async def prepare(page):
        await page.route(f"**/assets/{lost}", lambda route: route.fulfill(status=429))

    visitor = await visit(server, prepare=prepare)
    await visitor.sees("If this notice stays, reload the page")

    await visitor.page.unroute_all()
    await visitor.page.reload()
    await visitor.sees("Race a bot")
    await expect(visitor.page.locator("#still-loading")).to_have_css("display", "none")
    forget_failed_requests(visitor)


@pytest.mark.parametrize(("prefix", "members_only"), [("", False), ("/cards", True)])
async def test_offline_a_returning_player_has_the_rules_and_the_lessons(
    visit, start_server, prefix, members_only
):
    server = await start_server(prefix=prefix, members_only=members_only)
    invite = {"invite": (await operate(server, "invite")).split()[3]} if members_only else {}
    async with Client(server.address, name="Ada", **invite) as ada:
        saved = returning(ada)
    visitor = await visit_once(visit, server, prefix=prefix, saved=saved)
    await visitor.page.goto("about:blank")
    devtools = await visitor.page.context.new_cdp_session(visitor.page)
    await devtools.send("Network.clearBrowserCache")
    await server.stop()

    await visitor.go("")
    await visitor.sees("Race a bot")
    await visitor.sees("Racing needs the server")
    await visitor.click("Rules")
    await visitor.sees("There is no redeal")
    await visitor.go(f"#/lessons/{lessons()[0].id}")
    await visitor.dealt()
    await visitor.go("r/ABCDEF")
    await visitor.sees("Racing needs the server")

    await server.start()
    await visitor.go("#/account")
    await visitor.sees("Ada")
    await visitor.leave()
    forget_failed_requests(visitor)


async def test_only_the_page_its_files_and_the_lessons_are_kept(visit, server):
    ada = await server.wire("Ada")
    visitor = await visit_once(visit, server, saved=returning(ada))
    await visitor.go("daily/german")
    asked = "(token) => fetch('api/rooms', {headers: {'Samedeal-Token': token}}).then((r) => r.ok)"
    assert await visitor.page.evaluate(asked, ada.token)

    kept = {url.removeprefix(visitor.home) for url in await visitor.page.evaluate(_KEPT_ADDRESSES)}
    assert {path for path in kept if not path.startswith("assets/")} == {"", "api/lessons"}


async def test_a_hundred_first_visits_from_one_address_fit_the_limit(visit, server):
    asked = []

    async def prepare(page):
        page.context.on("request", asked.append)
        page.on("websocket", asked.append)

    await visit_once(visit, server, "daily/german", prepare=prepare)

    # A file that the worker takes from the browser's own cache is not asked of the server again.
    assert 100 * len({request.url for request in asked}) <= Limits().http_per_minute


async def test_plain_http_on_a_local_network_needs_no_worker(visit, server):
    def prepare(page):
        return page.clock.install()

    visitor = await visit(
        server, "#/lessons", host=LAN_HOST, service_workers="allow", prepare=prepare
    )
    await visitor.sees(lessons()[0].title)
    await visitor.page.clock.run_for(2000)
    assert not await visitor.page.evaluate("'serviceWorker' in navigator")


@pytest.fixture
def release_another_client(tmp_path, monkeypatch):
    """Servers that start after this is called have a client whose files all have new names."""

    def forget_client():
        pages.web_client.cache_clear()
        pages.web_client_version.cache_clear()

    def renamed(text):
        return re.sub(r"-(\w{8}\.(?:js|css|svg))\b", r"-new-\1", text)

    def release():
        built = tmp_path / "built"
        packed = shutil.ignore_patterns("*.gz", "*.br")
        shutil.copytree(files("samedeal_web") / "built", built, ignore=packed)
        for file in [*built.rglob("*.js"), built / "index.html"]:
            file.write_text(renamed(file.read_text(encoding="utf-8")), encoding="utf-8")
        for file in list((built / "assets").iterdir()):
            file.rename(file.with_name(renamed(file.name)))
        monkeypatch.setattr(pages, "files", lambda _: tmp_path)
        forget_client()

    yield release
    forget_client()


async def test_an_upgrade_reaches_an_open_page_and_what_it_keeps(
    visit, server, release_another_client
):
    visitor = await visit_once(visit, server, "#/rules")
    page = visitor.page

    await server.stop()
    release_another_client()
    async with page.expect_event("load"):
        await server.start()
    await expect(page.locator("script[src*='-new-']")).to_have_count(1)
    only_new = "(urls) => urls.every((url) => !url.includes('assets/') || url.includes('-new-'))"
    await until(page, f"({_KEPT_ADDRESSES})().then({only_new})")

    await server.stop()
    await page.reload()
    await visitor.sees("There is no redeal")
    await expect(page.locator("script[src*='-new-']")).to_have_count(1)
    await visitor.leave()
    await server.start()
    forget_failed_requests(visitor)


async def test_a_refusing_proxy_gets_the_kept_page_unless_it_wants_a_password(visit, server):
    visitor = await visit_once(visit, server, "#/rules")
    page, asked_by_worker = visitor.page, []

    async def refuse(route):
        asked_by_worker.append(route.request.service_worker is not None)
        await route.fulfill(status=status, body="Refused")

    await page.context.route(visitor.home, refuse)
    for status in (429, 502, 401):
        await page.reload()
        await visitor.sees("Refused" if status == 401 else "There is no redeal")

    # The browser itself made the last request, so it is the one to ask for the password.
    assert asked_by_worker == [True, True, True, False]
    forget_failed_requests(visitor)


async def outdate(page):
    """From now on the page is of an earlier release, whose files have gone from the server."""
    await page.evaluate("document.querySelector('meta[name=web-client]').content = 'older'")
    await page.route("**/assets/*.js", lambda route: route.fulfill(status=404), times=1)


async def test_a_screen_whose_file_went_with_an_upgrade_reloads_the_page(visit, server):
    ada = await server.wire("Ada")
    visitor = await visit(server, "#/player/Ada", saved=returning(ada))
    await expect(visitor.page.locator("main")).to_contain_text("Ada")
    await outdate(visitor.page)

    async with visitor.page.expect_event("load"):
        await visitor.go("#/moderation")

    await visitor.sees("Only this server's moderators")
    forget_failed_requests(visitor)


async def test_a_page_in_a_race_is_not_reloaded_for_a_file_that_has_gone(visit, server):
    visitor, _, _ = await seated(visit, server, CHATEAU_WIN)
    await outdate(visitor.page)

    await visitor.go("#/moderation")

    await visitor.sees("Reload the page after your race")
    forget_failed_requests(visitor)


async def test_a_screen_whose_file_is_refused_says_so(visit, server):
    visitor = await visit(server, "#/rules")
    await visitor.sees("There is no redeal")
    await visitor.page.route("**/assets/*.js", lambda route: route.fulfill(status=429))

    await visitor.go("#/moderation")

    await visitor.sees("Reload the page to try again")
    forget_failed_requests(visitor)
