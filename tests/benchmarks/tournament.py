"""A tournament of 1,000 entrants: a round's start and end, and the view of a full table.

    python -m tests.benchmarks.tournament

The server is held to one core. The entrants' client reads no more of a frame than it must, since
it has to keep up with all of them.
"""

import argparse
import asyncio
import json
import os
import resource
import sqlite3
import statistics
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

import psutil

from tests.benchmarks.bursts import measure
from tests.support.servers import ServerProcess
from tests.support.tournaments import organise, view_of


@asynccontextmanager
async def serving():
    with tempfile.TemporaryDirectory() as folder:
        async with ServerProcess(Path(folder, "db"), "--pool", "0", "--no-rate-limits") as server:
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


async def beside_a_racer(server, work, name="Racer"):
    measured = await measure(server, work, name)
    print(f"A racer beside it: slowest reply {measured.slowest_s * 1000:.0f} ms")


async def first_with(wire, *words):
    """The first frame from now on that holds all of these words, and when it came."""
    while not all(map((frame := await wire.socket.recv()).__contains__, words)):
        pass
    return frame, time.perf_counter()


async def times_of(wires, *words):
    return await asyncio.gather(*(first_with(wire, *words) for wire in wires))


async def play_a_round(organiser, code, wires):
    boards = asyncio.create_task(times_of(wires, '"type":"board"'))
    started = time.perf_counter()
    await organiser.ok("start_round", tournament=code)
    boards = await boards
    print(f"The last has its cards {max(at for _, at in boards) - started:.2f} s after the start")
    tables = asyncio.create_task(times_of(wires, '"type":"tournament"', '"phase":"finished"'))
    for wire, (frame, _) in zip(wires, boards, strict=True):
        await asyncio.sleep(0.002)
        await wire.send("done", race=json.loads(frame)["race"])
    ended = time.perf_counter()
    while (table := await view_of(organiser, code))["phase"] != "finished":
        await asyncio.sleep(0.01)
    assert {row["points"] for row in table["rows"]} == {(len(wires) - 1) / 2}
    print(f"The table is right {time.perf_counter() - ended:.2f} s after the last seat ends")
    print(f"The last is sent it after {max(at for _, at in await tables) - ended:.2f} s")


def fill(db, code, wires, deals):
    """Give every entrant a result on every deal, in the database of a server that is stopped."""
    random = Random(0)
    rows = [
        (code, deal, wire.id, random.randrange(53), random.randrange(900_000))
        for deal in range(1, deals + 1)
        for wire in wires
    ]
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.executemany(
            "INSERT INTO tournament_seats "
            "VALUES (?, ?, ?, 1, '', '', 1, 1, 0, ?, ?, 'done', 0, NULL)",
            rows,
        )


async def change_and_read(server, token, code, victim, times):
    """Each view follows a change, so that its table is worked out afresh."""
    organiser, took = await server.wire(token=token), []
    for request in ("disqualify", "reinstate") * (times // 2):
        await organiser.ok(request, tournament=code, player=victim)
        started = time.perf_counter()
        await view_of(organiser, code)
        took.append(time.perf_counter() - started)
    for _ in range(times):
        started = time.perf_counter()
        await view_of(organiser, code)
        took.append(time.perf_counter() - started)
    fresh, kept = (statistics.median(part) * 1000 for part in (took[:times], took[times:]))
    print(f"A view takes {fresh:.1f} ms after a change, and {kept:.1f} ms otherwise (medians)")


async def fetch(server, path):
    started = time.perf_counter()
    assert (await server.get(path))[0] == 200
    what = "Its CSV" if "." in path else "The first reading from disk"
    print(f"{what} takes {time.perf_counter() - started:.2f} s")


def pin(server):
    cores = sorted(os.sched_getaffinity(0))
    for thread in psutil.Process(server.process.pid).threads():
        os.sched_setaffinity(thread.id, cores[-1:])


async def run(entrants, deals):
    async with serving() as server:
        pin(server)
        organiser, wires = await server.wire("Organiser"), await crowd(server, entrants)
        night = await organise(organiser, "rounds", deals=1)
        week = await organise(organiser, "anytime", deals=deals)
        for code in (night, week):
            await asyncio.gather(*(wire.ok("enter", tournament=code) for wire in wires))
        while (await view_of(organiser, week))["phase"] == "waiting":
            await asyncio.sleep(0.1)
        await asyncio.sleep(2)
        await asyncio.gather(*(wire.drain() for wire in wires))
        await beside_a_racer(server, play_a_round(organiser, night, wires))

        await server.kill()
        fill(server.db, week, wires, deals)
        await server.start()
        pin(server)
        loads = (
            fetch(server, f"/api/tournaments/{week}"),
            change_and_read(server, organiser.token, week, wires[0].id, 40),
            fetch(server, f"/api/tournaments/{week}.csv"),
        )
        for number, load in enumerate(loads):
            await beside_a_racer(server, load, f"Racer {number}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--entrants", type=int, default=1000)
    parser.add_argument("--deals", type=int, default=20)
    asked = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    asyncio.run(run(asked.entrants, asked.deals))


if __name__ == "__main__":
    main()
