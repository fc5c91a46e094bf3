"""How soon the home page shows "Race a bot" on a slow phone network, straight from the server.

python -m tests.benchmarks.page_load [--server-command OTHER/bin/samedeal-server]

The network is Lighthouse's mobile setting, made by a relay that all of the browser's traffic goes
through. A new connection costs a round trip too. It exits with 1 if a visit misses its limits.
"""

import argparse
import asyncio
import shutil
import sys
from contextlib import suppress
from statistics import median
from typing import NamedTuple

from playwright.async_api import async_playwright

from tests.benchmarks.contenders import scratch
from tests.support.programs import find
from tests.support.servers import BIN, ServerProcess
from tests.support.visitor import PHONE

_ONE_WAY_S = 0.150 / 2
_DOWN_BYTES_PER_S = 1_600_000 / 8
_UP_BYTES_PER_S = 750_000 / 8
_PACKET_BYTES = 1460
_QUIET_S = 2

# It reports from the first frame that has the button, with the time since the navigation began.
_WATCH_FOR_BUTTON = """requestAnimationFrame(function look() {
    const buttons = [...document.querySelectorAll("button")];
    const shown = buttons.some((b) => b.textContent === "Race a bot" && b.checkVisibility());
    if (shown) reportShown(performance.now() / 1000);
    else requestAnimationFrame(look);
})"""


class Load(NamedTuple):
    seconds: float
    requests: float
    kib: float


MUST = {
    "first visit": Load(seconds=2, requests=12, kib=120),
    "later visit": Load(seconds=1, requests=4, kib=120),
    "later visit, signed in": Load(seconds=1, requests=4, kib=120),
}


class Line:
    """One direction of the network, which all connections share."""

    def __init__(self, bytes_per_s):
        self.delivered = self.requests = 0
        self._bytes_per_s = bytes_per_s
        self._free_at = 0

    async def carry(self, reader, writer):
        loop, in_flight = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while packet := await in_flight.get():
                due, data = packet
                await asyncio.sleep(due - loop.time())
                if not writer.is_closing():
                    writer.write(data)
                    self.delivered += len(data)
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(_PACKET_BYTES):
                self.requests += data.startswith(b"GET ")
                self._free_at = max(self._free_at, loop.time()) + len(data) / self._bytes_per_s
                in_flight.put_nowait((self._free_at + _ONE_WAY_S, data))
                await asyncio.sleep(self._free_at - loop.time() - 0.02)  # Others get their turn.
        in_flight.put_nowait(None)
        await delivering


class SlowNetwork:
    def __init__(self, server):
        self.up, self.down = Line(_UP_BYTES_PER_S), Line(_DOWN_BYTES_PER_S)
        self._server = server
        self._tasks = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        await asyncio.gather(*self._tasks)

    async def fall_quiet(self):
        before = None
        while before != self.up.requests:
            before = self.up.requests
            await asyncio.sleep(_QUIET_S)

    async def _serve(self, from_client, to_client):
        self._tasks.append(asyncio.current_task())
        await asyncio.sleep(2 * _ONE_WAY_S)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
        await asyncio.gather(
            self.up.carry(from_client, to_server), self.down.carry(from_server, to_client)
        )


class Chosen(ServerProcess):
    """A server that is started by another command, such as an earlier release's."""

    def __init__(self, command, db):
        super().__init__(db, "--pool", "0")
        self._command = command

    async def _launch(self, _, *words):
        return await super()._launch(self._command, *words)


async def visits(browser, server, network, name):
    """One browser's visits, each in a new tab, in the order of MUST."""
    shown, loads = asyncio.Queue(), []

    def report(seconds):
        shown.put_nowait(Load(seconds, network.up.requests, network.down.delivered / 1024))

    async with await browser.new_context(**PHONE) as tabs:
        await tabs.expose_function("reportShown", report)
        await tabs.add_init_script(_WATCH_FOR_BUTTON)
        for kind in MUST:
            if kind.endswith("signed in"):
                token = (await server.wire(name)).token
                await tabs.add_init_script(f'localStorage["samedeal:/:token"] = "{token}"')
            page = await tabs.new_page()
            network.up.requests = network.down.delivered = 0
            await page.goto(f"http://{network.address}/", wait_until="commit")
            loads.append(await asyncio.wait_for(shown.get(), 60))
            await network.fall_quiet()
            await page.close()
    return loads


async def measure(command, runs):
    program = shutil.which("chromium-headless-shell") or find("chromium", "chromium-headless-shell")
    with scratch() as folder:
        async with (
            Chosen(command, f"{folder}/bench.db") as server,
            SlowNetwork(server) as network,
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=program) as browser,
        ):
            return [await visits(browser, server, network, f"Ada {run}") for run in range(runs)]


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="the median is reported")
    parser.add_argument("--server-command", default=BIN / "samedeal-server")
    options = parser.parse_args(arguments)
    runs, missed = asyncio.run(measure(options.server_command, options.runs)), False
    for (kind, must), loads in zip(MUST.items(), zip(*runs, strict=True), strict=True):
        load = Load(*map(median, zip(*loads, strict=True)))
        over = [name for name in Load._fields if getattr(load, name) > getattr(must, name)]
        figures = f"{load.seconds:.2f} s, {load.requests:.0f} requests, {load.kib:.1f} KiB"
        print(f"{kind}: {figures}" + (f" (too many {', '.join(over)})" if over else ""))
        missed = missed or bool(over)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
