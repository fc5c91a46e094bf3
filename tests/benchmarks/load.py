"""The load generator: it seats players, has them play winning lines, and measures the server."""

import asyncio
import heapq
import itertools
import random
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from math import inf
from time import perf_counter
from typing import NamedTuple

from samedeal_protocol import GAMES, shuffle
from samedeal_server.solvers import solve
from tests.benchmarks.contenders import cpu_s, rss_mib
from tests.benchmarks.deals import percentile
from tests.benchmarks.players import Spectator

_DEALS = 16
_SEATED_AT_ONCE = 100
_SETTLE_S = 2


class Game(NamedTuple):
    seed: str
    cards: tuple
    moves: tuple
    scores: list  # After each move.


@dataclass
class Tally:
    began: float = inf
    replies: list = field(default_factory=list)
    progress: list = field(default_factory=list)
    lags: list = field(default_factory=list)
    refusals: list = field(default_factory=list)


@cache
def games():
    found = []
    for seed in (f"bench-{number}" for number in range(_DEALS)):
        cards = shuffle(GAMES["chateau"], seed)
        if moves := solve(GAMES["chateau"], cards).moves:
            scores = list(itertools.accumulate(move.endswith("f") for move in moves))
            found.append(Game(seed, cards, moves, list(map(int, scores))))
    return found


async def in_batches(makers, size):
    made = []
    while batch := list(itertools.islice(makers, size)):
        made += await asyncio.gather(*batch)
    return made


@asynccontextmanager
async def seated(server, players, seats, tally):
    """In a cluster, the players of a room are on different nodes."""

    def seat(number):
        first = number % len(server.ports)
        ports = itertools.cycle(server.ports[first:] + server.ports[:first])
        return server.player.seat(ports, games()[number % len(games())], seats, tally)

    rooms = await in_batches(map(seat, range(players // seats)), _SEATED_AT_ONCE)
    everybody = [player for room in rooms for player in room]
    try:
        yield everybody
        assert not tally.refusals, tally.refusals[0]
        assert not any(player.lost for player in everybody), "a connection was lost"
    finally:
        for player in everybody:
            player.transport.abort()


async def rush(players, stops, seconds=inf):
    """Each moves again as soon as it is answered, as far as its stop."""
    deadline = perf_counter() + seconds
    for player, stop in zip(players, stops, strict=True):
        player.until = stop
        if player.seq < stop:
            player.move()
    while any(player.unanswered for player in players) and perf_counter() < deadline:
        await asyncio.sleep(0.02)
    for player in players:
        player.until = 0


async def stroll(players, rate, seconds, chance):
    """Each moves at random intervals around the rate, whether or not it has been answered."""
    began = perf_counter()
    due = sorted((began + chance.random() / rate, number) for number in range(len(players)))
    while (now := perf_counter()) < began + seconds:
        while due[0][0] <= now:
            when, number = due[0]
            heapq.heapreplace(due, (when + chance.uniform(0.5, 1.5) / rate, number))
            if players[number].seq < len(players[number].game.moves):
                players[number].move()
        await asyncio.sleep(0.001)


async def talk_on(speakers, host):
    """Each says a line of 60 characters every two seconds, which is all that the limit allows."""
    began = perf_counter()
    for number, speaker in enumerate(itertools.cycle(speakers)):
        await asyncio.sleep(began + number * 2 / len(speakers) - perf_counter())
        speaker.say(host.room, f"{number:60}".replace(" ", "x"))


async def measure(server, tally, playing):
    for samples in (tally.replies, tally.progress, tally.lags):
        samples.clear()
    groups = {"CPU µs": server.pids} | {f"{name} µs": [pid] for name, pid in server.apart.items()}
    before = {name: cpu_s(pids) for name, pids in groups.items()}
    tally.began = perf_counter()
    await playing
    seconds, moves = perf_counter() - tally.began, len(tally.replies)
    figures = {name: (cpu_s(pids) - before[name]) / moves * 1e6 for name, pids in groups.items()}
    figures |= {"MiB": rss_mib(server.pids), "moves/s": moves / seconds}
    figures |= {f"p{n} ms": percentile(tally.replies, n / 100) * 1000 for n in (50, 99)}
    for name, samples in (("progress", tally.progress), ("spectators", tally.lags)):
        if samples:
            figures[f"{name} p99 ms"] = percentile(samples, 0.99) * 1000
    return figures


async def steady(server, players, seconds, seats=4, rate=2, spectators=0, signed_in=0, chat=False):
    """Players begin at random points of their games, so that all stages are in the mix.

    So many of the spectators are `signed_in`. With `chat`, those speak as often as they may.
    """
    tally, chance = Tally(), random.Random(1)
    async with seated(server, players, seats, tally) as racers:
        needed = round((seconds + _SETTLE_S) * rate * 1.1) + 1
        await rush(racers, [chance.randrange(max(1, len(p.game.moves) - needed)) for p in racers])

        async def watch(number):
            spectator = await Spectator.connect(server.ports[0], None, tally)
            spectator.sent, spectator.attentive = racers[0].sent, number % 25 == 0
            if number < signed_in:
                await spectator.ask("hello", name=f"Fan {number}")
            await spectator.ask("watch", room=racers[0].room)
            spectator.watches = True
            return spectator

        crowd = await in_batches(map(watch, range(spectators)), _SEATED_AT_ONCE)
        talk = asyncio.create_task(talk_on(crowd[: signed_in * chat], racers[0]))
        await stroll(racers, rate, _SETTLE_S, chance)
        figures = await measure(server, tally, stroll(racers, rate, seconds, chance))
        talk.cancel()
        if signed_in:
            figures["lines/s"] = crowd[0].lines / (seconds + _SETTLE_S)
        assert not any(spectator.lost for spectator in crowd), "a spectator was cut off"
        for spectator in crowd:
            spectator.transport.abort()
    return figures


async def saturated(server, players, seconds):
    """Whole games at full speed, after a tenth of each to warm the server up."""
    tally = Tally()
    async with seated(server, players, 4, tally) as racers:
        await rush(racers, [len(p.game.moves) // 10 for p in racers])
        playing = rush(racers, [len(p.game.moves) for p in racers], seconds)
        figures = await measure(server, tally, playing)
    figures.pop("progress p99 ms", None)
    return figures
