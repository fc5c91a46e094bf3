"""Whether distance from the server changes the time of the same German play.

    python -m tests.benchmarks.distance

Each player makes the same moves with the same pauses, through a relay on loopback that delays every
byte. Like the clients, they wait only for drawn cards.
"""

import argparse
import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from samedeal_client import Client
from tests.support.lines import GERMAN_WIN
from tests.support.relay import Relay
from tests.support.sdk_races import begin
from tests.support.servers import ServerProcess


async def play(race, moves, think_s):
    for move in moves:
        await asyncio.sleep(think_s)
        answer = race.send(move)
        if move == "draw":
            await answer
    await race.done()


async def measure(round_trips_ms, moves, think_s):
    """Returns each player's row of the result."""
    async with AsyncExitStack() as stack:
        enter, clients = stack.enter_async_context, []
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = await enter(ServerProcess(Path(folder, "db"), "--pool", "0"))
        for ms in round_trips_ms:
            relay = await enter(Relay(server, round_trip_ms=ms))
            clients.append(await enter(Client(relay.address, name=f"{ms} ms away")))
        _, races = await begin(GERMAN_WIN, *clients, countdown_s=1)
        await asyncio.gather(*(play(race, moves, think_s) for race in races))
        return await races[0].result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--round-trips", type=int, nargs="+", default=[20, 250], metavar="MS")
    parser.add_argument("--think", type=float, default=0.1, help="seconds before each move")
    options = parser.parse_args()
    run = measure(options.round_trips, GERMAN_WIN.moves, options.think)
    for row in asyncio.run(asyncio.wait_for(run, 300)):
        print(
            f"{row.name}: {row.time_ms / 1000:.2f} s, with credit of {row.credit_ms / 1000:.2f} s"
        )


if __name__ == "__main__":
    main()
