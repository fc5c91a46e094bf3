"""How soon a new server races, and the disk that a game takes.

python -m tests.benchmarks.first_start
"""

import argparse
import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter

from samedeal_protocol import GAMES
from tests.benchmarks.contenders import scratch
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN
from tests.support.servers import ServerProcess
from tests.support.wires import begin_race, play


async def first_race(game):
    """Seconds from launching a server with no database to the cards of a winnable deal."""
    with scratch() as folder:
        began = perf_counter()
        async with ServerProcess(f"{folder}/bench.db", "--pool", "8") as server:
            await begin_race(await server.wire("Ada"), game=game, deal="winnable")
            return perf_counter() - began


async def bytes_for_a_game(line, races):
    """For each player of a race of two that both win, once the file is compacted."""
    with scratch() as folder:
        db = Path(folder, "bench.db")
        async with ServerProcess(db, "--no-rate-limits", "--pool", "0") as server:
            pair, sizes = [await server.wire(name) for name in ("Ada", "Bob")], [_size(db)]
            for _ in range(races):
                room, race = await begin_race(*pair, game=line.game, seed=line.seed)
                for seq, move in enumerate(
                    line.moves, 1
                ):  # In turn, so that each has its own time.
                    await asyncio.gather(*(play(wire, race, [move], seq) for wire in pair))
                for wire in pair:
                    await wire.ok("leave", room=room)
                    await wire.drain()
        sizes += [_size(db), _size(db, "UPDATE races SET record = NULL")]
    return [(size - sizes[0]) / races / 2 for size in sizes[1:]]


def _size(db, change="SELECT 1"):
    with closing(sqlite3.connect(db, isolation_level=None)) as file:
        file.executescript(f"{change}; VACUUM")
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return file.execute(sql).fetchone()[0]


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES, help="default: all of them")
    parser.add_argument("--starts", type=int, default=10)
    parser.add_argument("--races", type=int, default=100)
    options = parser.parse_args(arguments)
    for game in options.game or GAMES:
        seconds = [asyncio.run(first_race(game)) for _ in range(options.starts)]
        print(
            f"{game}: first race after {median(seconds):.1f} s, at most {max(seconds):.1f} s",
            flush=True,
        )
    for line in (GERMAN_WIN, CHATEAU_WIN):
        whole, pruned = asyncio.run(bytes_for_a_game(line, options.races))
        print(
            f"{line.game}, {len(line.moves)} moves: "
            f"{whole:,.0f} bytes a player, {pruned:,.0f} pruned"
        )


if __name__ == "__main__":
    main()
