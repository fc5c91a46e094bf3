"""A whole server, less its sockets, under random requests, resends, hang-ups, errors and crashes.

python -m tests.faults.simulation --seeds 200 --rounds 1000
"""

import argparse
import asyncio
import json
import logging
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from samedeal_protocol import GAMES
from samedeal_protocol.codec import JSON
from samedeal_protocol.deals import shuffled_deal
from samedeal_server.app.assembly import run_server
from samedeal_server.base import codes
from samedeal_server.base.limits import Limits
from samedeal_server.base.meters import Meters
from samedeal_server.base.settings import Settings
from samedeal_server.contest.tournaments import chat, feeds
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting import recovery
from samedeal_server.storage.opening import open_database
from samedeal_server.storage.store import Store
from samedeal_server.workers import dead_ends
from samedeal_server.workers.pool import Pool
from samedeal_server.workers.worker import Worker
from tests.faults.auditor import Auditor
from tests.faults.disk import Disk
from tests.support.clocks import HandClock

NAMES = ["Ada", "Bob", "Cy", "Di", "Eve", None]  # The last only watches.
SETTINGS = Settings(Limits(idle_room_s=200, abandoned_room_s=60).without_counts(), pool=0)
WEIGHTS = {"join": 12, "ready": 14, "start": 3, "watch": 8, "leave": 3, "remove": 1}
WEIGHTS |= {"done": 1, "board": 2, "record": 2, "daily": 0.5}
WEIGHTS |= {"say": 8, "appoint": 5}
IN_TOURNAMENTS = {"enter": 12, "next_deal": 10, "start_round": 6, "follow": 2, "tournament": 2}
IN_TOURNAMENTS |= {"withdraw": 1, "end_round": 1, "disqualify": 0.5, "reinstate": 1, "history": 1}
IN_TOURNAMENTS |= {"close_tournament": 0.2, "from_race": 2, "record": 4, "done": 12}
IN_TOURNAMENTS |= {"say": 5, "appoint": 1}
MOST_TURNS = 100_000  # Of the event loop, for a round to settle.


class Guest:
    """One connection. It is also the wire that the server writes to."""

    def __init__(self, world, name):
        self.name, self.player, self.waiting = name, None, {}
        self._world, self._ids = world, 0
        self._frames = asyncio.Queue()
        self._peer = Peer(self, JSON, "127.0.0.1")
        self._session = world.server.network.open_session(self._peer)
        self.reader = asyncio.create_task(self._read())
        if name:
            self.send({"type": "hello", "name": name, "token": name * 32})

    def send(self, request):
        self._ids += 1
        self.waiting[self._ids] = request
        self._frames.put_nowait(json.dumps({**request, "id": self._ids}))

    def hang_up(self):
        self._frames.put_nowait(None)

    def pack(self, frame):
        return frame.encode() + b"\n"

    def ping(self, payload):
        """No pong comes, so a draw earns only the time for which the server held it."""

    def write(self, packet, by_ms=0):
        if self._world.disk.dead:
            return
        try:
            for frame in packet.decode().splitlines():
                self._hear(frame, json.loads(frame))
        except Exception as fault:  # The server would log it and go on.
            self._world.faults.append(fault)

    def _hear(self, frame, message):
        request = self.waiting.pop(message["id"]) if "id" in message else None
        if request and request["type"] == "hello" and message["type"] == "ok":
            self.player = self._world.players[self.name] = message["player"]["id"]
        # A `hello` can take effect before its reply, and even if that is `unavailable`.
        listener = self._peer.player.id if self._peer.player else self.player
        self._world.auditor.hear(listener, request, frame)

    async def _read(self):
        while (frame := await self._frames.get()) is not None:
            if wait := self._session.receive(frame):
                await wait
        self._session.close()


class World(logging.Handler):
    def __init__(self, path, random, *, tournaments):
        super().__init__()
        self._tournaments = tournaments
        self.faults, self.players, self.events = [], {}, Counter()
        self._path, self._random, self._clock = path, random, HandClock("2026-03-01T23:45:00Z")
        self._running, self._meters = AsyncExitStack(), Meters()
        self._sent, self._races = [], ["none"]

    def emit(self, record):
        if record.exc_info:  # The server caught a bug of its own.
            self.faults.append(record.exc_info[1])

    async def run(self, rounds):
        await self._start()
        try:
            with closing(Auditor(self._path, self._clock)) as self.auditor:
                for _ in range(rounds):
                    await self._round()
                await self._let_tournaments_finish()
                return self.events + self.auditor.checks
        finally:
            await self._crash()

    async def _let_tournaments_finish(self):
        """Each must end by itself, whatever has happened to it."""
        for _ in range(200):
            if not self.auditor.tournaments.unfinished():
                return
            # This is long enough for every race to end, and for an unstarted tournament to lapse.
            self._clock.advance(86_400)
            await self._settle()
            for _ in range(200):
                await asyncio.sleep(0)
        raise AssertionError(f"{self.auditor.tournaments.unfinished()} never finished")

    async def _round(self):
        random = self._random
        fault = random.choices([None, "error", "crash"], [90, 7, 3])[0]
        self.disk.plan(fault, random.randint(1, 25))
        for _ in range(random.randint(1, 10)):
            self._act()
            for _ in range(random.randrange(12)):
                await asyncio.sleep(0)
        await self._settle()
        self.disk.plan(None, 0)
        self.events["failed commits"] += self._meters.failed_commits
        self._meters.failed_commits = 0
        if self.disk.dead:
            self.events["crashes"] += 1
            await self._crash()
            self._clock.advance(random.choice([0, 1, 40]))
            self._clock.steady_ms = random.randrange(10**9)
            await self._start()
            await self._settle()
        if self.faults:
            raise self.faults[0]
        self.auditor.review(self._rooms())

    def _act(self):
        random, guests = self._random, self._guests
        guest, roll = random.choice(guests), random.random()
        if roll < 0.04 or (guest.name and not guest.player and not guest.waiting):
            self.events["hang-ups"] += 1
            guest.hang_up()
            guests[guests.index(guest)] = Guest(self, guest.name)
            self._gone.append(guest)
        elif roll < 0.1:
            self._clock.advance(random.choice([0.01, 0.3, 1, 7]))
        elif roll < 0.2 and self._sent:
            name, request = random.choice(self._sent[-40:])
            random.choice([each for each in guests if each.name == name]).send(request)
        else:
            self._sent.append((guest.name, self._request(guest.player)))
            guest.send(self._sent[-1][1])

    def _request(self, player):
        """Mostly sensible, so that races get somewhere. It may peek at the rooms to be so."""
        random, rooms = self._random, self._rooms()
        mine = [room for room in rooms if player in room.state.members]
        races = [room.running.race for room in mine if room.running]
        races = [race for race in races if player in race.seats and race.seats[player].playing]
        if self._tournaments and random.random() < 0.7:
            return self._tournament_request(player)
        if races and random.random() < 0.8:
            race = random.choice(races)
            seat = race.seats[player]
            move = random.choice([*seat.board.legal() * 3, "draw", "draw", "undo", "1-2"])
            self._races.append(race.id)
            return {"type": "move", "race": race.id, "seq": seat.seq + 1, "move": move}
        for state in (room.state for room in rooms):
            if state.host and state.host.id == player and not state.casters:
                return {"type": "appoint", "room": state.code, "player": player, "role": "caster"}
        weights = {**WEIGHTS, "create": 6 if len(rooms) < 3 else 1}
        (kind,) = random.choices(list(weights), list(weights.values()))
        if kind in ("done", "board", "record"):
            return {"type": kind, "race": random.choice(self._races[-100:])}
        if kind == "daily":
            return {"type": kind, "game": random.choice(SETTINGS.daily_games)}
        if kind == "create" or not rooms:
            return {
                "type": "create",
                "game": random.choice(list(GAMES)),
                "deal": "shuffled",
                "seats": random.randint(1, 4),
                "limit_s": random.choice([5, 30, 90]),
                "countdown_s": random.choice([0, 0, 1]),
                "undo": random.random() < 0.8,
                "sit": random.random() < 0.7,
                "boards": random.choice(["safe", "safe", "live"]),
            }
        code = random.choice(rooms if kind in ("join", "watch") else mine or rooms).state.code
        return {"type": kind, "room": code, **self._details(kind)}

    def _details(self, kind):
        whom = {"player": self._random.choice([*self.players.values(), ""])}
        if kind == "say":
            return {"text": f"Line {len(self._sent)}"}
        if kind == "appoint":
            return whom | {"role": self._random.choice(["caster", "caster", None])}
        return whom if kind in ("remove", "disqualify", "reinstate") else {}

    def _tournament_request(self, player):
        random, unfinished = self._random, self.auditor.tournaments.unfinished()
        if len(unfinished) < 2 or random.random() < 0.02:
            format = random.choice(["anytime", "rounds", "rounds", "knockout"])
            return {
                **{"type": "create_tournament", "name": "Night", "format": format},
                "game": random.choice(["german", "chateau"]),
                "deals": random.randint(1, 3),
                "seats": random.choice([2, 3, 9]),
                "open_s": {"anytime": 40, "rounds": random.choice([0, 20])}.get(format, 0),
                "break_s": random.choice([0, 2]),
                "limit_s": random.choice([5, 15]),
                "countdown_s": random.choice([0, 1]),
                "blind": random.random() < 0.2,
                "key": str(random.random()),
            }
        (kind,) = random.choices(list(IN_TOURNAMENTS), list(IN_TOURNAMENTS.values()))
        if kind == "history":
            return {"type": kind}
        race = random.choice(self.auditor.tournaments.races()[-3:] or ["none"])
        if kind in ("record", "done"):
            return {"type": kind, "race": race}
        if kind == "from_race":
            return {"type": "create", "game": "german", kind: race}
        own = [code for code, organiser in unfinished.items() if organiser == player]
        code = random.choice(
            own if own and kind.endswith(("_round", "appoint")) else list(unfinished)
        )
        return {"type": kind, "tournament": code, **self._details(kind)}

    def _rooms(self):
        return [slot.room for slot in self.server.core.directory if slot.room]

    async def _settle(self):
        """Until each request has its one reply, and each room is back and committed."""
        core, quiet = self.server.core, 0
        for _ in range(MOST_TURNS):
            if quiet == 2 or self.disk.dead or self.faults:
                return
            stored = asyncio.create_task(core.committer.settled())
            await asyncio.sleep(0)
            self._gone = [guest for guest in self._gone if not guest.reader.done()]
            busy = self._gone or any(guest.waiting for guest in self._guests)
            busy = busy or not stored.done() or len(self._rooms()) < len(core.directory)
            quiet = 0 if busy else quiet + 1
            await stored
        raise AssertionError(f"no reply to {[guest.waiting for guest in self._guests]}")

    async def _start(self):
        self.disk = Disk(self._random)
        with patch("aiosqlite.connect", self.disk.connect):
            db = await open_database(self._path, serving=True)
        self._running.push_async_callback(db.close)
        server = run_server(Store(db), self._clock, SETTINGS, self._meters)
        self.server = await self._running.enter_async_context(server)
        self._guests, self._gone = [Guest(self, name) for name in [*NAMES, "Ada"]], []

    async def _crash(self):
        """Nothing more reaches the disk or a client, so tidying up changes nothing."""
        self.disk.dead = True
        readers = [guest.reader for guest in self._guests + self._gone]
        for reader in readers:
            reader.cancel()
        await asyncio.gather(*readers, return_exceptions=True)
        await self._running.aclose()


async def simulate(seed, rounds):
    """Raises at the first broken promise. Returns how often each thing happened.

    With every third seed, most requests are about tournaments.
    """
    random = Random(seed)
    secrets = SimpleNamespace(choice=random.choice, token_hex=lambda n: random.randbytes(n).hex())

    async def any_deal(pool, game, grade=None, *, patient=False):
        return shuffled_deal(GAMES[game], codes.new_seed())

    async def no_search(*_):
        """The solvers run in other processes, whose timing no seed decides."""

    async def no_house_games(*_):
        return []

    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "db"
        world = World(path, random, tournaments=seed % 3 == 2)
        log = logging.getLogger("samedeal_server")
        for target, name, stand_in in [
            (codes, "secrets", secrets),
            (recovery, "RETRY_MS", 0),
            (feeds, "_PAUSE_S", 0),
            (chat, "_PAUSE_S", 0),
            (Worker, "run", no_house_games),
            (Pool, "put_back", no_search),
            (Pool, "take", any_deal),
            (dead_ends, "seek", no_search),
            (log, "handlers", [world]),
            (log, "propagate", False),
        ]:
            stack.enter_context(patch.object(target, name, stand_in))
        stack.enter_context(patch("samedeal_server.base.tasks._RETRY_S", 0))
        return await world.run(rounds)


def main(words=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=1000, help="of 1 to 10 actions, for a seed")
    asked, totals = parser.parse_args(words), Counter()
    for seed in range(asked.first, asked.first + asked.seeds):
        try:
            totals += asyncio.run(simulate(seed, asked.rounds))
        except Exception as error:
            error.add_note(f"Repeat it with --first {seed} --seeds 1 --rounds {asked.rounds}")
            raise
    print("All held:", ", ".join(f"{count:,} {what}" for what, count in sorted(totals.items())))


if __name__ == "__main__":
    sys.exit(main())
