"""Kills a busy server at random moments, and looks for every move that it had acknowledged.

python -m tests.faults.kills --kills 100
"""

import argparse
import asyncio
import sqlite3
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from random import Random

from websockets import ConnectionClosed

from tests.support.forks import ForkedServer
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, body, record_of, seat_after
from tests.support.wires import Wire, begin_race

MOVES = GERMAN_WIN.moves
LONGEST_LIFE_S = 0.8


class Table:
    """Players who race each other, again and again, on a deal that all of them win."""

    def __init__(self, number, seats):
        self.finished = []
        self._names = [f"Racer {number} {seat}" for seat in range(seats)]
        self._room = self._race = None
        self._replies = {}  # For each player, those of this race so far.

    async def sit(self, server, connections):
        self._wires = []
        for name in self._names:
            self._wires.append(await connections.enter_async_context(Wire(server.address)))
            await self._wires[-1].hello(name, name * 4)

    async def check(self):
        """A resend could hide a loss, so it asks for the board first."""
        for wire in self._wires if self._race else ():
            board, replies = await wire.ok("board", race=self._race), self._replies[wire.id]
            assert board["seq"] >= len(replies), f"{len(replies) - board['seq']} moves were lost"
            assert board["piles"] == seat_after(GERMAN_WIN, board["seq"]).board.piles
            if replies:
                assert body(await wire.reply(await self._send(wire, len(replies)))) == replies[-1]

    async def play(self, totals):
        with suppress(ConnectionClosed):
            while True:
                if self._race is None:
                    self._room, self._race = await begin_race(*self._wires, **GERMAN)
                    self._replies = {wire.id: [] for wire in self._wires}
                runs = (self._run(wire, ahead, totals) for ahead, wire in enumerate(self._wires))
                if not all(await asyncio.gather(*runs)):
                    return
                self.finished.append(self._race)
                self._race = None
                for wire in self._wires:
                    await wire.ok("leave", room=self._room)
                    await wire.drain()

    async def _run(self, wire, ahead, totals):
        """Whether it got to the end. It sends `ahead` moves before the replies."""
        replies, waiting = self._replies[wire.id], []
        with suppress(ConnectionClosed):
            while len(replies) < len(MOVES):
                while len(waiting) <= ahead and (sent := len(replies) + len(waiting)) < len(MOVES):
                    waiting.append(await self._send(wire, sent + 1))
                reply = await wire.reply(waiting.pop(0))
                assert reply["type"] == "ok", reply
                replies.append(body(reply))
                totals["acknowledged moves"] += 1
        return len(replies) == len(MOVES)

    async def _send(self, wire, seq):
        return await wire.send("move", race=self._race, seq=seq, move=MOVES[seq - 1])


async def kill_repeatedly(db, kills, seed, rooms=8):
    random, totals = Random(seed), Counter()
    tables = [Table(number, 1 + number % 4) for number in range(rooms)]
    async with ForkedServer(db, "--no-rate-limits", "--pool", "0") as server:
        while True:
            async with AsyncExitStack() as connections:
                await asyncio.gather(*(table.sit(server, connections) for table in tables))
                await asyncio.gather(*(table.check() for table in tables))
                if totals["kills"] == kills:
                    break
                playing = asyncio.gather(*(table.play(totals) for table in tables))
                await asyncio.sleep(random.uniform(0.05, LONGEST_LIFE_S))
                await server.kill()
                await playing
            totals["kills"] += 1
            await server.start()
        for race in (race for table in tables for race in table.finished):
            for row in (await record_of(server, race))["players"]:
                assert (row["status"], [move for _, move in row["moves"]]) == ("won", MOVES)
            totals["finished races"] += 1
    with closing(sqlite3.connect(db)) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        odd = "SELECT race FROM results GROUP BY race HAVING COUNT(*) != MAX(entrants)"
        assert not file.execute(odd).fetchall(), "a result is missing or doubled"
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        totals = asyncio.run(kill_repeatedly(Path(folder) / "db", asked.kills, asked.seed))
    print("Nothing was lost:", ", ".join(f"{n:,} {what}" for what, n in sorted(totals.items())))


if __name__ == "__main__":
    main()
