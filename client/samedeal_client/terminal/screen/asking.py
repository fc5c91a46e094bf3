"""Sends a key's request in the background, so that the screen never waits for the server."""

import asyncio
from collections.abc import Awaitable, Callable

from samedeal_client import SamedealError


class Asking:
    def __init__(self, redraw: Callable[[], None]) -> None:
        self.problem = ""
        self._redraw = redraw
        self._tasks: set[asyncio.Task[None]] = set()

    def act(self, action: Awaitable[object]) -> None:
        """Ask something of the server, and show the reason if it says no."""

        async def attempt() -> None:
            try:
                await action
            except SamedealError as error:
                self.problem = str(error)
                self._redraw()

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
