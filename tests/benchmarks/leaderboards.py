"""The figures of docs/competition.md: `python -m tests.benchmarks.leaderboards`.

A real server on SQLite answers over its WebSocket, from a day's board that was filled directly.
"""

import argparse
import asyncio
import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from statistics import median
from time import perf_counter

from samedeal_server.scoring.points import merit_of_result
from samedeal_server.storage.boards.boards import SHIFTS, board_name
from tests.benchmarks.contenders import scratch
from tests.benchmarks.deals import percentile
from tests.support.servers import ServerProcess
from tests.support.wires import begin_race

DEPTHS = {"around the first": 0, "around the middle": 0.5, "around the last": 1}


def fill(db, size, day):
    """Returns the players, best first. A tenth tie at the bottom, as those who quit at once do."""
    chance, board = random.Random(1), board_name("german", day, "people")
    rows = []
    for number in range(size):
        result = (chance.randint(9, 104), chance.randrange(1_800_000)) if number % 10 else (8, 0)
        rows.append((f"p{number:013}", *result, merit_of_result(*result)))
    with closing(sqlite3.connect(db)) as file, file:
        file.execute("CREATE TEMP TABLE made (id, score, ms, merit)")
        file.executemany("INSERT INTO made VALUES (?, ?, ?, ?)", rows)
        for table, values in {
            "players (id, name, bot, created_ms)": "id, id, 0, 0",
            "races": "id, 0, NULL",
            "results": "id, id, 'german', 'daily', 0, 0, 1, 1, "
            "score, ms, 99, 'done', 0, 0, NULL, NULL",
            "board_rows": f"id, '{board}', merit, score, 1, 0, id",
        }.items():
            file.execute(f"INSERT INTO {table} SELECT {values} FROM made")
        for shift in SHIFTS:
            counts = f"SELECT ?, {shift}, merit >> {shift}, COUNT(*) FROM made GROUP BY 3"
            file.execute(f"INSERT INTO board_counts {counts}", (board,))
    return [row[0] for row in sorted(rows, key=lambda row: (row[3], row[0]))]


async def timed(asking):
    began = perf_counter()
    return await asking, (perf_counter() - began) * 1000


async def racing(wire, moves):
    """The p99 reply time of a lone racer."""
    _, race = await begin_race(wire, seed="ladder-7")
    times = []
    for seq in range(1, moves + 1):
        times.append(
            (await timed(wire.ok("move", race=race, seq=seq, move=("undo", "4-1")[seq % 2])))[1]
        )
        await asyncio.sleep(0.005)
    return percentile(times, 0.99)


async def measure(size, queries):
    day, figures = datetime.now(UTC).date().isoformat(), {}
    with scratch() as folder:
        async with ServerProcess(f"{folder}/bench.db", "--no-rate-limits", "--pool", "0") as server:
            await server.stop()
            order = fill(server.db, size, day)
            await server.start()
            reader, racer = await server.wire(codec="msgpack"), await server.wire("Ada")

            async def read(depth):
                """Each time near that depth but on another page, so that no cache holds it."""
                fields = {"game": "german", "day": day}
                if depth is not None:
                    fields["around"] = order[
                        round((depth * 0.95 + random.random() * 0.05) * (size - 1))
                    ]
                page, ms = await timed(reader.ok("leaderboard", **fields))
                assert (page["total"], len(page["rows"])) == (size, 50)
                reader.log.clear()
                return ms

            for name, depth in {"the top": None, **DEPTHS}.items():
                figures[f"{name}, median"] = median([await read(depth) for _ in range(queries)])
            figures["a racer's p99, alone"] = await racing(racer, queries)
            race = asyncio.create_task(racing(racer, queries))
            while not race.done():
                await read(random.random())
            figures["a racer's p99, under queries"] = await race
    return figures


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--queries", type=int, default=500)
    options = parser.parse_args(arguments)
    columns = [asyncio.run(measure(size, options.queries)) for size in options.rows]
    print(f"{'ms, by rows':30}", *(f"{size:10,}" for size in options.rows))
    for name in columns[0]:
        print(f"{name:30}", *(f"{column[name]:10.2f}" for column in columns))


if __name__ == "__main__":
    main()
