"""How long a burst of other people's requests holds up a race.

    python -m tests.benchmarks.bursts

Each burst has a server process of its own. The racer is in another process, so that it never waits
for the crowd's client. Memory is the most that the server and its workers held between them.
"""

import argparse
import asyncio
import multiprocessing
import resource
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, closing, suppress
from itertools import count, cycle, islice
from pathlib import Path

import psutil

from samedeal_server.room.journal import Played
from samedeal_server.storage import packing
from tests.support.lines import GERMAN_WIN
from tests.support.servers import ServerProcess
from tests.support.wires import Wire, begin_race

GERMAN = {"game": GERMAN_WIN.game, "seed": GERMAN_WIN.seed}
TO_AND_FRO = ("4-1", "undo")
MOVES_A_SEAT = 10_000
PATIENCE_S = 10


async def race_on(name, address, pid, pipe):
    """Move until told to stop. Then send the slowest reply's seconds and the peak of bytes."""
    server, slowest_s, peak = psutil.Process(pid), 0, 0
    async with Wire(address) as wire:
        await wire.hello(name)
        _, race = await begin_race(wire, **GERMAN)
        pipe.send("racing")
        for seq, move in enumerate(cycle(TO_AND_FRO), 1):
            sent = time.perf_counter()
            await wire.ok("move", race=race, seq=seq, move=move)
            slowest_s = max(slowest_s, time.perf_counter() - sent)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in (server, *server.children())))
            if pipe.poll(0.01):
                break
    pipe.send((slowest_s, peak))


def racer(*details):
    asyncio.run(race_on(*details))


async def measure(server, requests, name="Racer"):
    """Make these requests at once beside a racer. Each returns a word for how it was answered."""
    spawn = multiprocessing.get_context("spawn")
    pipe, far_end = spawn.Pipe()
    process = spawn.Process(target=racer, args=(name, server.address, server.process.pid, far_end))
    process.start()
    far_end.close()
    try:
        await asyncio.to_thread(pipe.recv)
        started = time.perf_counter()
        done, late = await asyncio.wait(map(asyncio.create_task, requests), timeout=PATIENCE_S)
        took_s = time.perf_counter() - started
        for task in late:
            task.cancel()
        pipe.send("stop")
        slowest_s, peak = await asyncio.to_thread(pipe.recv)
    finally:
        process.kill()
        process.join()
    answers = Counter(task.result() for task in done) + Counter(unanswered=len(late))
    return (
        f"slowest reply {slowest_s * 1000:4.0f} ms, peak {peak / 2**20:3.0f} MiB, "
        f"{', '.join(f'{n} {word}' for word, n in answers.items())} in {took_s:.1f} s"
    )


@asynccontextmanager
async def serving(*flags):
    with tempfile.TemporaryDirectory() as folder:
        async with ServerProcess(Path(folder, "db"), "--pool", "0", *flags) as server:
            try:
                yield server
            finally:
                await server.kill()  # Otherwise each connection would be closed in turn.


async def crowd(server, size):
    wires = []
    for first in range(0, size, 50):
        numbers = range(first, min(size, first + 50))
        wires += await asyncio.gather(*(server.wire(f"Player {n}") for n in numbers))
    return wires


async def word_for(wire, type, **fields):
    return (await wire.ask(type, **fields)).get("code", "ok")


async def long_race(server, seats):
    """A race that one player has yet to stop. Its moves go straight into the journal."""
    wires = await crowd(server, seats)
    _, race = await begin_race(*wires, **GERMAN)
    await server.kill()
    with closing(sqlite3.connect(server.db)) as db, db:
        ((written,),) = db.execute("SELECT COUNT(*) FROM journal")
        numbers, now_ms = count(written), int(time.time() * 1000)
        rows = (
            (race, next(numbers), packing.pack(Played(ms, now_ms, wire.id, move)))
            for wire in wires
            for ms, move in enumerate(islice(cycle(TO_AND_FRO), MOVES_A_SEAT))
        )
        db.executemany("INSERT INTO journal VALUES (?, ?, ?)", rows)
    await server.start()
    last, *others = [await server.wire(token=wire.token) for wire in wires]
    for wire in others:
        await wire.ok("done", race=race)
    return last, race


async def dailies():
    """1,000 players begin and end the daily"""

    async def attempt(wire):
        return await word_for(wire, "done", race=(await wire.ok("daily", game="chateau"))["race"])

    async with serving("--no-rate-limits") as server:
        await attempt(await server.wire("Early"))
        return await measure(server, map(attempt, await crowd(server, 1000)))


async def undealt():
    """500 players ask for a daily that is not yet dealt"""
    async with serving("--no-rate-limits") as server:
        wires = await crowd(server, 500)
        return await measure(server, (word_for(wire, "daily", game="german") for wire in wires))


async def fetches():
    """60 fetches of a record of 70,000 moves, at the default limits"""
    async with serving() as server:
        last, race = await long_race(server, 7)
        await last.ok("done", race=race)
        wires = [await server.wire(codec=codec) for codec in ("json", "msgpack") * 30]
        return await measure(server, (word_for(wire, "record", race=race) for wire in wires))


async def close():
    """A race of a million moves closes"""
    async with serving("--no-rate-limits") as server:
        last, race = await long_race(server, 100)
        return await measure(server, [word_for(last, "done", race=race)])


BURSTS = {burst.__name__: burst for burst in (dailies, undealt, fetches, close)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=BURSTS, nargs="+", default=list(BURSTS))
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    for burst in map(BURSTS.get, parser.parse_args().only):
        print(f"{burst.__doc__}: {asyncio.run(asyncio.wait_for(burst(), 90))}", flush=True)


if __name__ == "__main__":
    main()
