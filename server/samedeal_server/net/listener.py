"""The listening socket, and what all of its connections share."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from websockets import CloseCode

from samedeal_server.api.services import Services
from samedeal_server.api.session import Wait
from samedeal_server.net.connection import Connection
from samedeal_server.net.handshake import Handshake
from samedeal_server.net.outbox import Flusher

log = logging.getLogger(__name__)

KEEPALIVE_S = 15
_PINGED_AT_ONCE = 100
_CLOSE_TIMEOUT_S = 3


class Listener:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.limits = services.settings.limits
        self.meters = services.meters
        self.handshake = Handshake(services)
        self.flusher = Flusher(self.limits, self.meters)
        self._connections: set[Connection] = set()
        self._none_left = asyncio.Event()
        self._requests: dict[asyncio.Task[None], Wait] = {}

    def add(self, connection: Connection) -> None:
        self._connections.add(connection)
        self.meters.connections = len(self._connections)
        self._none_left.clear()

    def remove(self, connection: Connection) -> None:
        self._connections.discard(connection)
        self.meters.connections = len(self._connections)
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
        """Answer what has been stored, then say goodbye to everybody."""
        await self.services.rooms.committer.settled()
        for _ in range(2):  # The second time, those that have not closed are cut.
            for connection in list(self._connections):
                connection.close(CloseCode.GOING_AWAY, "The server is stopping")
            if self._connections:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._none_left.wait(), _CLOSE_TIMEOUT_S)
        for task in self._requests:
            task.cancel()
        await asyncio.gather(*self._requests, asyncio.sleep(0), return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._requests.pop(task).close()
        if not task.cancelled() and task.exception():
            log.error("A connection failed", exc_info=task.exception())


@asynccontextmanager
async def listen(services: Services, host: str, port: int) -> AsyncIterator[int]:
    """Serve until the block ends. Yields the port. Raises OSError if it cannot be bound."""
    listener = Listener(services)
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: Connection(listener), host, port, backlog=4096)
    services.rooms.tasks.start(listener, "Keepalive", listener.keep_alive)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        services.rooms.tasks.cancel(listener)
        await listener.close()
        await server.wait_closed()
