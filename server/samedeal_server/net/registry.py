"""The open connections, and the tasks in which their requests wait."""

import asyncio
import logging
from typing import Protocol

from websockets import CloseCode

from samedeal_server.api.session import Wait
from samedeal_server.base.meters import Meters
from samedeal_server.base.tasks import wait_briefly

log = logging.getLogger(__name__)

KEEPALIVE_S = 15
_PINGED_AT_ONCE = 100
_CLOSE_TIMEOUT_S = 3


class OpenConnection(Protocol):
    def keep_alive(self) -> None: ...

    def close(self, code: CloseCode, reason: str) -> None: ...


class Registry:
    def __init__(self, meters: Meters) -> None:
        self._meters = meters
        self._connections: set[OpenConnection] = set()
        self._none_left = asyncio.Event()
        self._requests: dict[asyncio.Task[None], Wait] = {}

    def add(self, connection: OpenConnection) -> None:
        self._connections.add(connection)
        self._meters.connections = len(self._connections)
        self._none_left.clear()

    def remove(self, connection: OpenConnection) -> None:
        self._connections.discard(connection)
        self._meters.connections = len(self._connections)
        if not self._connections:
            self._none_left.set()

    def run(self, work: Wait, inner: Wait) -> None:
        """`inner` is what `work` awaits first. It is closed if `work` never gets to it."""
        task = asyncio.create_task(work)
        self._requests[task] = inner
        task.add_done_callback(self._finished)

    async def keep_alive(self) -> None:
        while True:
            await asyncio.sleep(KEEPALIVE_S)
            for count, connection in enumerate(list(self._connections), 1):
                connection.keep_alive()
                if count % _PINGED_AT_ONCE == 0:
                    await asyncio.sleep(0.005)

    async def close(self) -> None:
        """Say goodbye to every connection, and cancel the requests that still wait."""
        for _ in range(2):  # The second time, those that have not closed are cut.
            for connection in list(self._connections):
                connection.close(CloseCode.GOING_AWAY, "The server is stopping")
            if self._connections:
                await wait_briefly(self._none_left, _CLOSE_TIMEOUT_S)
        for task in self._requests:
            task.cancel()
        await asyncio.gather(*self._requests, asyncio.sleep(0), return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._requests.pop(task).close()
        if not task.cancelled() and task.exception():
            log.error("A connection failed", exc_info=task.exception())
