"""Ctrl+C while the full screen is still opening."""

import asyncio

import pytest

from samedeal_client.terminal.screen.app import RaceApp
from samedeal_client.terminal.text.charset import Charset


async def test_an_interrupt_before_the_screen_is_mounted_is_only_an_interrupt(server):
    client = await server.client("Ada")
    app = RaceApp(client, await client.create("german"), Charset(False), auto_home=False)

    def interrupted():
        running.cancel()
        yield app.widget

    app.compose = interrupted
    running = asyncio.create_task(app.run_async(headless=True))

    with pytest.raises(asyncio.CancelledError):
        await running
