"""A TCP relay on loopback in front of a test's server, which can delay or lose what it carries."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, server, round_trip_ms=0):
        self._one_way_s = round_trip_ms / 2000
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
        loop, in_flight = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while item := await in_flight.get():
                due, data = item
                await asyncio.sleep(due - loop.time())
                if not writer.is_closing():
                    writer.write(data)
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                if not losing():
                    in_flight.put_nowait((loop.time() + self._one_way_s, data))
        in_flight.put_nowait(None)
        await delivering
