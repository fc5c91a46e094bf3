from functools import partial

import pytest
from playwright.async_api import async_playwright

from tests.support.programs import find
from tests.support.visitor import Visitor

_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


@pytest.fixture
async def visit():
    """Opens a page in a browser profile of its own. An error on any console fails the test."""
    chromium = find("chromium", "chromium")
    visitors = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_FLAGS)

        async def leave(visitor):
            if browser.is_connected():
                await visitor.page.context.close()

        async def visit(server, path="", **options):
            visitors.append(await Visitor.arrive(browser, server, path, **options))
            # Or the page would log an error as it tried to reconnect.
            server.close_first(partial(leave, visitors[-1]))
            return visitors[-1]

        yield visit
        await browser.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
