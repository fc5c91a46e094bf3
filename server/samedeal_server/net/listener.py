"""The listening socket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from samedeal_server.base.tasks import Tasks
from samedeal_server.hosting.committer import Committer
from samedeal_server.net.connection import Connection, Shared


@asynccontextmanager
async def listen(
    shared: Shared, committer: Committer, tasks: Tasks, host: str, port: int
) -> AsyncIterator[int]:
    """Serve until the block ends. Yields the port. Raises OSError if it cannot be bound."""
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: Connection(shared), host, port, backlog=4096)
    tasks.start(server, "Keepalive", shared.registry.keep_alive)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        tasks.cancel(server)
        await committer.settled()  # Whatever has been stored is answered before the goodbye.
        await shared.registry.close()
        await server.wait_closed()
