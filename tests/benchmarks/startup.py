"""How soon a server with a long history and many open races serves again after a kill."""

import os
import random
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from time import perf_counter

from tests.benchmarks import load
from tests.benchmarks.contenders import Running, node, rss_mib, scratch
from tests.benchmarks.players import SamedealPlayer
from tests.support.programs import free_port


@asynccontextmanager
async def history(finished, open_races):
    """Yields a function that times one start. The open races are of four, at random points."""
    with scratch() as folder:
        db, port, tally, chance = f"{folder}/bench.db", free_port(), load.Tally(), random.Random(1)
        async with node(port, db) as pid:
            server = Running(SamedealPlayer, [port], [pid])
            async with load.seated(server, 2, 2, tally) as pair:
                await load.rush(pair, [len(p.game.moves) for p in pair])
            async with load.seated(server, 4 * open_races, 4, tally) as racers:
                await load.rush(racers, [chance.randrange(len(p.game.moves)) for p in racers])
        _multiply(db, finished)

        async def start():
            began, last = perf_counter(), racers[-1]
            async with node(port, db) as pid:
                player = await SamedealPlayer.connect(port, last.game, tally)
                player.attentive = True  # Or it would skip the long list of rooms.
                await player.ask("hello", token=last.token)
                assert (await player.ask("board", race=last.race))["seq"] == last.seq
                assert (await player.ask("rooms"))["total"] == open_races + 1
                player.transport.abort()
                return {"seconds": perf_counter() - began, "MiB": rss_mib([pid])}

        yield start


def _multiply(db, finished):
    """Copies the one finished race and its results, as playing each would take days."""
    numbers = (
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {finished - 1})"
    )
    with closing(sqlite3.connect(db, isolation_level=None)) as file:
        file.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        for table in ("races", "results"):
            file.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}")
            _, *rest = (column[1] for column in file.execute(f"PRAGMA table_info({table})"))
            file.execute(
                f"{numbers} INSERT INTO {table} "
                f"SELECT printf('old%011d', i), {', '.join(rest)} FROM n CROSS JOIN one_{table}"
            )
        assert file.execute("SELECT COUNT(*) FROM races").fetchone() == (finished,)
    with Path(db).open("rb+") as written:
        os.fsync(written)  # Or the server's first commit would wait for all of this to reach disk.
