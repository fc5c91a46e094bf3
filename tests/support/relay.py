"""A TCP relay on loopback in front of a test's server, which can lose replies and connections."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self.losing_replies = False
        self._server = server
        self._writers = []
        self._tasks = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._tasks)
        await self._listener.wait_closed()

    def cut(self):
        """Drop every connection. Later ones work."""
        self.losing_replies = False
        while self._writers:
            self._writers.pop().transport.abort()

    async def _serve(self, from_client, to_client):
        self._tasks.append(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
        self._writers += [to_client, to_server]
        await asyncio.gather(
            self._carry(from_client, to_server, lambda: False),
            self._carry(from_server, to_client, lambda: self.losing_replies),
        )

    async def _carry(self, reader, writer, losing):
        with suppress(OSError):
            while data := await reader.read(65536):
                if not losing() and not writer.is_closing():
                    writer.write(data)
        writer.close()
