"""Times well-behaved racers while the server is calm and stormy by turns. It needs Linux.

    python -m tests.faults.soak --minutes 10

Turns, so that whatever else the machine is doing falls on both alike.
"""

import argparse
import asyncio
import itertools
import multiprocessing
import os
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from prometheus_client.parser import text_string_to_metric_families

from tests.faults.storm import ForwardedWire, blow_in_turns
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN
from tests.support.programs import free_port
from tests.support.servers import ServerProcess
from tests.support.wires import begin_race

ROOMS, SEATS, MOVES_A_SECOND = 10, 4, 4
MOST_SLOWDOWN, MOST_GROWTH = 2, 1.1
# The defaults, but that abandoned rooms close soon enough for their number to level off in a run,
# and that a stalled reader's outbox fills within one storm.
FLAGS = ("--trusted-proxy", "127.0.0.1", "--pool", "0")
FLAGS += ("--limit", "abandoned_room_s=30", "--limit", "outbox_bytes=500000")


class Racers:
    def __init__(self):
        self.weather = "warm-up"
        self.reply_ms = defaultdict(list)  # By the weather in which the move was sent.
        self.rooms = {}
        self._random = Random(0)

    async def race_on(self, server, table):
        async with AsyncExitStack() as stack:
            wires = []
            for seat in range(SEATS):
                wire = ForwardedWire(server.address, f"10.0.{table}.{seat}")
                wires.append(await stack.enter_async_context(wire))
                await wire.hello(f"Racer {table} {seat}")
            while True:
                self.rooms[table], race = await begin_race(*wires, **GERMAN)
                await asyncio.gather(*(self._play(wire, race) for wire in wires))
                for wire in wires:
                    await wire.ok("leave", room=self.rooms[table])
                    await wire.drain()

    async def _play(self, wire, race):
        for seq, move in enumerate(GERMAN_WIN.moves, 1):
            await asyncio.sleep(self._random.uniform(0, 2 / MOVES_A_SECOND))
            weather, sent = self.weather, time.perf_counter()
            await wire.ok("move", race=race, seq=seq, move=move)
            self.reply_ms[weather].append((time.perf_counter() - sent) * 1000)
            wire.log.clear()


async def soak(db, storms, storm_s, calm_s):
    """Returns reply times by weather, the MiB in use after each storm, and what the storms did."""
    racers, memory = Racers(), []
    metrics_port = free_port()
    async with ServerProcess(db, *FLAGS, "--metrics-port", str(metrics_port)) as server:
        context = multiprocessing.get_context("spawn")
        orders, theirs = context.Pipe()
        storm = context.Process(target=blow_in_turns, args=(server.port, theirs), daemon=True)
        storm.start()
        theirs.close()
        # Real nuisances have processors of their own.
        os.setpriority(os.PRIO_PROCESS, storm.pid, os.nice(0) + 10)
        try:
            async with asyncio.TaskGroup() as group:
                tables = [group.create_task(racers.race_on(server, n)) for n in range(ROOMS)]
                for _ in range(storms):
                    await asyncio.sleep(calm_s / 5)  # For the last storm's sockets to be cut.
                    racers.weather = "calm"
                    await asyncio.sleep(calm_s * 4 / 5)
                    racers.weather = "stormy"
                    orders.send((time.monotonic() + storm_s, list(racers.rooms.values())))
                    counts = await asyncio.to_thread(orders.recv)
                    racers.weather = "clearing"
                    readings = await asyncio.to_thread(_read_metrics, metrics_port)
                    memory.append(readings["process_resident_memory_bytes"] / 2**20)
                for table in tables:
                    table.cancel()
        finally:
            orders.close()
            storm.kill()
            storm.join()
    cut = {name: round(n) for name, n in readings.items() if name.startswith("cut for") and n}
    return racers.reply_ms, memory, {**counts, **cut}


def _read_metrics(port):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://127.0.0.1:{port}/metrics", timeout=20) as response:
        families = text_string_to_metric_families(response.read().decode())
    samples = itertools.chain.from_iterable(family.samples for family in families)
    return {
        f"cut for {each.labels['reason']}" if "reason" in each.labels else each.name: each.value
        for each in samples
    }


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


def misses(reply_ms, memory):
    calm, stormy = (percentile(reply_ms[weather], 0.99) for weather in ("calm", "stormy"))
    third = max(1, len(memory) // 3)
    middle, last = max(memory[-2 * third : -third] or memory), max(memory[-third:])
    if stormy > MOST_SLOWDOWN * calm:
        yield f"the stormy p99 is {stormy / calm:.1f} times the calm one"
    if last > MOST_GROWTH * middle:
        yield f"memory grew from {middle:.0f} to {last:.0f} MiB in the last third"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10)
    storms = max(1, round(parser.parse_args().minutes * 2))
    with tempfile.TemporaryDirectory() as folder:
        reply_ms, memory, counts = asyncio.run(soak(Path(folder) / "db", storms, 18, 12))
    for weather in ("calm", "stormy"):
        times = reply_ms[weather]
        p50, p99 = percentile(times, 0.5), percentile(times, 0.99)
        print(f"{weather}: {len(times):,} moves, p50 {p50:.1f} ms, p99 {p99:.1f} ms", end="")
        print(f", longest {max(times):.0f} ms")
    print("MiB after each storm:", *(f"{each:.0f}" for each in memory))
    print(", ".join(f"{count:,} {what}" for what, count in sorted(counts.items())))
    missed = "; ".join(misses(reply_ms, memory))
    sys.exit(f"Missed: {missed}" if missed else 0)


if __name__ == "__main__":
    main()
