"""The figures of docs/performance.md and docs/cluster.md: `make bench`.

Within a workload the contenders run in turn, each in a fresh process, and that is repeated. Every
run is on loopback, and is stopped after five minutes.
"""

import argparse
import asyncio
import gc
import platform
import resource
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

import uvloop

from tests.benchmarks import load, startup
from tests.benchmarks.contenders import CONTENDERS, cpu_s

_LONGEST_RUN_S = 300
_COLYSEUS = ["Colyseus, default", "Colyseus, our rate"]


def workloads(scale, seconds):
    """By name: each run's label, contender and load."""

    def steady(players, **options):
        return partial(
            load.steady, players=max(8, round(players * scale)), seconds=seconds, **options
        )

    full_speed = partial(load.saturated, players=max(8, round(2000 * scale)), seconds=seconds)
    watched = partial(load.steady, players=8, seats=8, seconds=seconds)
    return {
        "steady": [(name, name, steady(2000)) for name in ("echo", "samedeal", *_COLYSEUS)],
        "saturated": [
            (name, name, full_speed) for name in ("echo", "samedeal", *_COLYSEUS, "boardgame.io")
        ],
        "many": [(f"{n:,} players", "samedeal", steady(n, rate=0.5)) for n in (1000, 10_000)],
        "crowd": [
            (f"{n:,} spectators", "samedeal", partial(watched, spectators=round(n * scale)))
            for n in (5000, 10_000)
        ],
        "hall": [
            ("100 in rooms of four", "samedeal", steady(100)),
            ("100 in one room", "samedeal", steady(100, seats=max(8, round(100 * scale)))),
            ("2,000 in rooms of 100", "samedeal", steady(2000, seats=max(8, round(100 * scale)))),
        ],
        "cluster": [(name, name, steady(2000)) for name in ("1 node", "2 nodes", "3 nodes")],
        "dealer": [("chateau", "1 node", partial(dealing, races=max(2, round(100 * scale))))],
    }


async def dealing(server, races):
    """The worker's CPU for each race on a winnable deal. The other workloads play on seeds."""
    player = await server.player.connect(server.ports[0], None, load.Tally())
    await player.ask("hello", name="Racer")
    before = cpu_s(server.pids)
    for _ in range(races):
        room = await player.ask("create", game="chateau", seats=1, countdown_s=0)
        player.race = None
        await player.ask("start", room=room["room"])
        while player.race is None:
            await asyncio.sleep(0.005)
    player.transport.abort()
    return {"CPU ms a race": (cpu_s(server.pids) - before) / races * 1000}


async def run_once(contender, workload):
    async with CONTENDERS[contender]() as server:
        return await workload(server)


def report(name, runs):
    columns = list(dict.fromkeys(column for each in runs.values() for column in each[0]))
    print(f"\n{name:24}", *(f"{column:>{max(9, len(column))}}" for column in columns))
    for label, each in runs.items():
        medians = {column: median(run[column] for run in each) for column in each[0]}
        cells = (
            f"{medians[column]:{max(9, len(column))},.1f}"
            if column in medians
            else " " * len(column)
            for column in columns
        )
        spread = " ".join(f"{run[columns[0]]:.1f}" for run in each)
        print(f"  {label:22}", *cells, f"  ({columns[0]} in each run: {spread})", flush=True)


async def run_all(options):
    chosen = workloads(options.scale, options.seconds)
    for name in options.workloads or [*chosen, "startup"]:
        async with AsyncExitStack() as stack:
            if name == "startup":
                sizes = (max(2, round(size * options.scale)) for size in (1_000_000, 2000))
                async with asyncio.timeout(_LONGEST_RUN_S):
                    starts = {"samedeal": await stack.enter_async_context(startup.history(*sizes))}
            else:
                starts = {
                    label: partial(run_once, contender, workload)
                    for label, contender, workload in chosen[name]
                    if not options.only or contender in options.only or label in options.only
                }
            runs = {label: [] for label in starts}
            for _ in range(options.runs):
                for label, start in starts.items():
                    gc.collect()
                    runs[label].append(await asyncio.wait_for(start(), _LONGEST_RUN_S))
        report(name, runs)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    names = [*workloads(1, 1), "startup"]
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=f"of {', '.join(names)}")
    parser.add_argument("--only", action="append", help="a contender, or a row's label")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10, help="measured, in each run")
    parser.add_argument("--scale", type=float, default=1, help="of every count, for a trial")
    options = parser.parse_args(arguments)
    if unknown := set(options.workloads) - set(names):
        parser.error(f"no workload {unknown.pop()}: choose from {', '.join(names)}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    print(f"Python {platform.python_version()} on {platform.machine()}; medians of {options.runs}")
    gc.disable()  # A pause of the generator's would count against the server.
    uvloop.run(run_all(options))


if __name__ == "__main__":
    main()
