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
from pathlib import Path
from statistics import median

import uvloop

from tests.benchmarks import load, startup
from tests.benchmarks.contenders import CONTENDERS, cpu_s, samedeal

_LONGEST_RUN_S = 300
_COLYSEUS = ["Colyseus, default", "Colyseus, our rate", "Colyseus, committing"]


def workloads(scale, seconds, others=()):
    """By name: each run's label, contender and load. `others` are more rows of samedeal."""
    rivals = ("floor", "samedeal", *others, *_COLYSEUS)

    def steady(players, **options):
        return partial(
            load.steady, players=max(8, round(players * scale)), seconds=seconds, **options
        )

    full_speed = partial(load.saturated, players=max(8, round(2000 * scale)), seconds=seconds)
    watched = partial(load.steady, players=8, seats=8, seconds=seconds)
    talking = partial(
        watched, spectators=round(10_000 * scale), signed_in=max(1, round(100 * scale))
    )
    return {
        "steady": [(name, name, steady(2000)) for name in rivals],
        "saturated": [(name, name, full_speed) for name in (*rivals, "boardgame.io")],
        "many": [(f"{n:,} players", "samedeal", steady(n, rate=0.5)) for n in (1000, 10_000)],
        "crowd": [
            (f"{n:,} spectators", "samedeal", partial(watched, spectators=round(n * scale)))
            for n in (5000, 10_000)
        ],
        "chat": [
            (label, "samedeal", partial(talking, chat=chat))
            for label, chat in (("10,000 quiet", False), ("100 of them chatting", True))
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
    async with contender() as server:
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
    others = {f"samedeal, {venv.name}": partial(samedeal, venv / "bin") for venv in options.also}
    contenders, chosen = CONTENDERS | others, workloads(options.scale, options.seconds, others)
    for name in options.workloads or [*chosen, "startup"]:
        async with AsyncExitStack() as stack:
            if name == "startup":
                sizes = (max(2, round(size * options.scale)) for size in (1_000_000, 2000))
                async with asyncio.timeout(_LONGEST_RUN_S):
                    starts = {"samedeal": await stack.enter_async_context(startup.history(*sizes))}
            else:
                starts = {
                    label: partial(run_once, contenders[contender], workload)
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
    parser.add_argument(
        "--also",
        action="append",
        type=Path,
        default=[],
        metavar="VENV",
        help="add a row for the server that is installed there, as on another Python",
    )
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
