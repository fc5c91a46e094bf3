"""The servers under test, each as a process on loopback."""

import asyncio
import os
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from samedeal_server.hosting.committer import LONGEST_GAP_MS
from samedeal_server.net.registry import KEEPALIVE_S
from samedeal_server.room.racing.progress import PROGRESS_WITHIN_MS
from tests.benchmarks import players
from tests.support.programs import Nats, Postgresql, free_port
from tests.support.servers import BIN

PEERS = Path(__file__).parent / "peers"
_OUR_RATES = (PROGRESS_WITHIN_MS, KEEPALIVE_S * 1000)


class Running(NamedTuple):
    player: type
    ports: list
    pids: list  # Whose CPU and memory count as the server's,
    apart: dict = {}  # and by name, those that are listed apart.  # noqa: RUF012


def family(pid):
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_s(pids):
    """Of every thread and every child process, living or not."""
    total = 0
    for process in (process for pid in pids for process in family(pid)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def rss_mib(pids):
    return sum(process.memory_info().rss for pid in pids for process in family(pid)) / 2**20


@asynccontextmanager
async def process(port, *command):
    """Yields its id once the port answers."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("SAMEDEAL_")}
    child = await asyncio.create_subprocess_exec(
        *map(str, command), stdout=subprocess.DEVNULL, env={**environment, "NODE_ENV": "production"}
    )
    try:
        while True:
            assert child.returncode is None, f"{command} did not start"
            with suppress(OSError):
                _, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.close()
                break
            await asyncio.sleep(0.02)
        yield child.pid
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


def node(port, db, *flags, bin=BIN):
    """With its real durability. The races are on seeds, so no deal is made ahead."""
    usual = ("--port", port, "--db", db, "--no-rate-limits", "--pool", 0)
    return process(port, bin / "samedeal-server", "run", *usual, *flags)


def scratch():
    """On the checkout's disk, since /tmp may be in memory, where a commit costs nothing."""
    return tempfile.TemporaryDirectory(prefix=".bench-", dir=PEERS.parents[2])


@asynccontextmanager
async def samedeal(bin=BIN):
    port = free_port()
    with scratch() as folder:
        async with node(port, f"{folder}/bench.db", bin=bin) as pid:
            yield Running(players.SamedealPlayer, [port], [pid])


def cluster(size):
    @asynccontextmanager
    async def running():
        async with AsyncExitStack() as stack:
            postgresql, nats = stack.enter_context(Postgresql()), stack.enter_context(Nats())
            db, ports = await postgresql.new_database(), [free_port() for _ in range(size)]
            pids = [await stack.enter_async_context(node(p, db, "--nats", nats.url)) for p in ports]
            apart = {"PostgreSQL": postgresql.process.pid, "NATS": nats.process.pid}
            yield Running(players.SamedealPlayer, ports, pids, apart)

    return running


def peer(player, program, script, *arguments):
    @asynccontextmanager
    async def running():
        port = free_port()
        async with process(port, program, PEERS / script, port, *arguments) as pid:
            yield Running(player, [port], [pid])

    return running


@asynccontextmanager
async def committing_colyseus():
    with scratch() as folder:
        rates = (*_OUR_RATES, LONGEST_GAP_MS, f"{folder}/bench.db")
        async with peer(players.ColyseusPlayer, "node", "colyseus.js", *rates)() as running:
            yield running


CONTENDERS = {
    "floor": peer(players.FloorPlayer, sys.executable, "floor.py"),
    "samedeal": samedeal,
    "Colyseus, default": peer(players.ColyseusPlayer, "node", "colyseus.js"),
    "Colyseus, our rate": peer(players.ColyseusPlayer, "node", "colyseus.js", *_OUR_RATES),
    "Colyseus, committing": committing_colyseus,
    "boardgame.io": peer(players.BoardgamePlayer, "node", "boardgame.js"),
    "1 node": cluster(1),
    "2 nodes": cluster(2),
    "3 nodes": cluster(3),
}
