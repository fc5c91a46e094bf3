"""The soak's unruly clients. They run in a process of their own, so as not to delay its racers."""

import asyncio
import itertools
import json
import time
from collections import Counter
from contextlib import suppress
from random import Random

from websockets import WebSocketException
from websockets.asyncio.client import connect

from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN
from tests.support.raw import dial, frame, http_request, upgrade
from tests.support.wires import Wire, begin_race, play

VISITS_A_SECOND = 10
STALLED_READERS = 20
RECONNECT_S = 1

_ASK = {"id": 1, "type": "ping"}
FLOODS = {
    "requests": frame(json.dumps(_ASK)),
    "queries": frame(json.dumps({**_ASK, "type": "leaderboard", "game": "german"})),
    "garbage": frame("[" * 500),
    "pings": frame(b"", opcode=9),
    "oversize": frame("x" * 60_000),
}


class ForwardedWire(Wire):
    """From its own address, as far as a server that trusts 127.0.0.1 can tell."""

    def __init__(self, address, client):
        super().__init__(address)
        self._client = client

    async def __aenter__(self):
        headers = {"X-Forwarded-For": self._client}
        url = f"ws://{self._address}/ws"
        self.socket = await connect(url, additional_headers=headers, proxy=None, max_queue=None)
        return self


class Storm:
    def __init__(self, port):
        self.counts = Counter()
        self.port = port
        self._random = Random(0)
        self._visitors = itertools.count()

    async def blow(self, seconds, rooms):
        """`rooms` are the racers'. Every connection is gone when this returns."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as clients:
                for number, kind in enumerate(FLOODS):
                    clients.create_task(self._repeat(self._flood, f"10.1.0.{number}", kind))
                for number in range(STALLED_READERS):
                    clients.create_task(self._repeat(self._stall, f"10.2.0.{number}", rooms))
                clients.create_task(self._fetch())
                while True:
                    clients.create_task(self._visit())
                    await asyncio.sleep(1 / VISITS_A_SECOND)

    async def _repeat(self, nuisance, *details):
        await asyncio.sleep(self._random.random())
        while True:
            with suppress(OSError, asyncio.IncompleteReadError):
                await nuisance(*details)
            await asyncio.sleep(RECONNECT_S)

    async def _flood(self, client, kind):
        """As fast as the server takes it, until it hangs up."""
        burst = FLOODS[kind] * (1 + 65536 // len(FLOODS[kind]))
        async with dial(self, upgrade(client)) as raw:
            await raw.status()
            self.counts["floods"] += 1
            replies = asyncio.create_task(_discard(raw.reader))
            try:
                while not replies.done():
                    raw.writer.write(burst)
                    await raw.writer.drain()
                    await asyncio.sleep(0)
            finally:
                replies.cancel()

    async def _stall(self, client, rooms):
        """Watch every race, keep asking for more, and read nothing."""
        watch = b"".join(frame(json.dumps({**_ASK, "type": "watch", "room": r})) for r in rooms)
        async with dial(self, upgrade(client), narrow=True) as raw:
            await raw.status()
            raw.writer.transport.pause_reading()
            self.counts["stalled readers"] += 1
            while True:
                raw.writer.write(watch)
                await raw.writer.drain()
                await asyncio.sleep(1)

    async def _fetch(self):
        while True:
            with suppress(OSError):
                async with dial(self, http_request("/api/rooms", client="10.3.0.1")) as raw:
                    await _discard(raw.reader)
                    self.counts["HTTP requests"] += 1
            await asyncio.sleep(0.005)

    async def _visit(self):
        """Register, start a race, play a little and vanish."""
        number = next(self._visitors)
        client = f"10.4.{number // 250 % 250}.{number % 250}"
        with suppress(OSError, WebSocketException):
            async with ForwardedWire(f"127.0.0.1:{self.port}", client) as wire:
                await wire.hello(f"Visitor {number}")
                _, race = await begin_race(wire, limit_s=10, **GERMAN)
                await play(wire, race, GERMAN_WIN.moves[: self._random.randrange(20)])
                wire.socket.transport.abort()
                self.counts["abandoned rooms"] += 1


async def _discard(reader):
    with suppress(OSError):
        while await reader.read(65536):
            pass


def blow_in_turns(port, orders):
    """A process's main. `orders` is a pipe: a deadline and rooms come in, and counts go back."""
    storm = Storm(port)
    with suppress(EOFError):
        while True:
            until, rooms = orders.recv()
            asyncio.run(storm.blow(until - time.monotonic(), rooms))
            orders.send(storm.counts)
