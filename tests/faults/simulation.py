"""A whole server, less its sockets, under random requests, resends, hang-ups, errors and crashes.

python -m tests.faults.simulation --seeds 200 --rounds 1000
"""

import argparse
import asyncio
import logging
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, closing
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from samedeal_protocol import GAMES
from samedeal_protocol.deals import shuffled_deal
from samedeal_server.app import assembly
from samedeal_server.app.assembly import run_server
from samedeal_server.base import codes
from samedeal_server.base.limits import Limits
from samedeal_server.base.meters import Meters
from samedeal_server.base.settings import Settings
from samedeal_server.hosting import committer, recovery
from samedeal_server.notifying.courier import Courier
from samedeal_server.storage.engines.opening import open_database
from samedeal_server.storage.moderation.moderation import Moderation
from samedeal_server.storage.store import Store
from samedeal_server.storage.tournaments.late_news import AMENDMENTS
from samedeal_server.workers import dead_ends
from samedeal_server.workers.pool import Pool
from samedeal_server.workers.worker import Worker
from tests.faults.auditor import Auditor
from tests.faults.change_counter import ChangeCounter
from tests.faults.corrections_auditor import CorrectionsAuditor
from tests.faults.disk import Disk
from tests.faults.guest import Guest
from tests.faults.notices_auditor import ORIGIN, NoticesAuditor
from tests.faults.random_changes import MODERATOR, random_change
from tests.faults.random_requests import RandomRequests
from tests.faults.stored import Stored
from tests.faults.waiting_auditor import WaitingAuditor
from tests.support.clocks import HandClock
from tests.support.push_key import push_key_at_once

NAMES = ["Ada", "Bob", "Cy", "Di", "Eve", "Flo"]
SETTINGS = Settings(
    Limits(idle_room_s=200, abandoned_room_s=60).without_counts(), pool=0, notify_hosts=(ORIGIN,)
)
# They are the browser's keys in the example of RFC 8291.
_PUSH_KEYS = {
    "p256dh": "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",  # noqa: E501
    "auth": "BTBZMqHH6r4Tts7J_aSIgg",
}
# Each of these waits is in real time, which no seed decides. So it is over at once, or never.
_REAL_WAITS = {
    "base.tasks.RETRY_S": 0,
    "api.pacing.QUERY_PAUSE_S": 0,
    "api.admission.LONGEST_TURN_S": 3600,
    "storage.engines.sqlite.COPY_EVERY_S": 3600,
    "notifying.sender.BATCH_S": 3600,
}
MOST_TURNS = 100_000  # Of the event loop, for a round to settle.
_TURNS_A_SECOND = 200  # Of the event loop, for the work that no request waits for.


class World(logging.Handler):
    def __init__(self, path, random, *, tournaments):
        super().__init__()
        self._tournaments = tournaments
        self.faults, self.events = [], Counter()
        self.players = {}  # The ids of the accounts that exist, by the names that they registered.
        self._path, self._random, self._clock = path, random, HandClock("2026-03-01T23:45:00Z")
        self._running, self._meters = AsyncExitStack(), Meters()
        self._names, self._sent = NAMES.copy(), []
        self._away = {}  # By name: the wall time at which that player comes back.
        self._shown = {}  # The version of each tournament whose table has been checked.
        self._looking = False

    def emit(self, record):
        if record.exc_info:  # The server caught a bug of its own.
            self.faults.append(record.exc_info[1])

    def hear(self, listener, request, message, frame):
        self.auditor.hear(listener, request, message, frame)
        self._counter.hear(request, message)
        if self._looking and request and message["type"] == "ok":
            if request["type"] == "tournament":
                self._corrections.check_table(message)
            elif request["type"] == "club":
                self._corrections.check_season(message["club"], message["season"])

    def rooms(self):
        return [slot.room for slot in self.server.core.directory if slot.room]

    async def run(self, rounds):
        await self._start()
        try:
            with closing(Stored(self._path)) as self.stored:
                await self._set_up()
                for _ in range(rounds):
                    await self._round()
                await self._let_tournaments_finish()
                await self._change_the_past()
                return self.events + self.auditor.checks
        finally:
            await self._crash()

    async def _set_up(self):
        stored, clock = self.stored, self._clock
        self.auditor = Auditor(stored, clock)
        self._corrections = CorrectionsAuditor(stored, self.auditor.checks)
        self._waiting = WaitingAuditor(stored, self.auditor, clock)
        self.notices = NoticesAuditor(stored, self._random, self.auditor.checks)
        self._counter = ChangeCounter(stored, self.auditor, self.events)
        self._requests = RandomRequests(
            self, self._random, SETTINGS.daily_games, tournaments=self._tournaments
        )
        await self._settle()
        operator = Moderation(self._db, clock.now().wall_ms)
        await operator.appoint(self.players[MODERATOR], moderator=True)
        for place, name in enumerate(self._names):
            push = {"endpoint": f"{ORIGIN}/{place}", **_PUSH_KEYS}
            self._send(name, {"type": "subscribe_push", **push}, again=True)
        await self._settle()
        if self._tournaments:
            self._send(MODERATOR, {"type": "create_club", "name": "Club", "key": "once"})
            await self._settle()
            ((club, invite),) = stored.rows("SELECT code, invite FROM clubs")
            for name in self._names:
                self._send(name, {"type": "join_club", "invite": invite})
            hook = {"type": "set_webhook", "club": club, "url": f"{ORIGIN}/chat"}
            self._send(MODERATOR, hook, again=True)
            await self._settle()
            for name in self._names[:3]:
                self._send(MODERATOR, {"type": "set_officer", "club": club, "player": name})
            await self._settle()

    async def _let_tournaments_finish(self):
        """Each must end by itself, whatever has happened to it."""
        for _ in range(200):
            await self._let_notices_arrive()
            if not self.auditor.tournaments.unfinished():
                return await self._review()
            # This is long enough for every race to end, and for an unstarted tournament to lapse.
            await self._let_pass(86_400)
        raise AssertionError(f"{self.auditor.tournaments.unfinished()} never finished")

    async def _change_the_past(self):
        """Most tournaments finish late, and so a season would seldom see a correction."""
        for _ in range(5):
            self._fill_places()
            self._send(*random_change(self._random, self.stored, self.players))
            await self._settle()
            await self._review()

    async def _let_notices_arrive(self):
        for _ in range(200):
            self.notices.review()
            if not self.stored.rows("SELECT 1 FROM deliveries LIMIT 1"):
                return self.notices.check_delivered()
            await self._let_pass(20)
        raise AssertionError("notices wait to be posted for ever")

    async def _let_pass(self, seconds):
        self._clock.advance(seconds)
        for _ in range(_TURNS_A_SECOND):
            await asyncio.sleep(0)
        await self._settle()

    async def _round(self):
        random = self._random
        fault = random.choices([None, "error", "crash"], [90, 7, 3])[0]
        self.disk.plan(fault, random.randint(1, 25))
        self._clock.advance(0.001)
        self._fill_places()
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
        await self._review()

    async def _review(self):
        self._raise_faults()
        self.auditor.review(self.rooms())
        self._corrections.review()
        self.notices.review()
        self._counter.review(self._connected())
        # This comes first, because a tournament that is read does whatever is due.
        await self._wait_out(self._waiting.overdue(self._connected()))
        await self._look_at_tables()
        self._raise_faults()

    def _raise_faults(self):
        if self.faults:
            raise self.faults[0]

    async def _wait_out(self, waits):
        """With no fault and no request, each of these has to end in the time that it is allowed."""
        for seconds in count():
            if not waits:
                return
            late = sorted(wait.what for wait in waits if wait.allowed_s < seconds)
            assert not late, f"it is kept waiting: {late}"
            await self._let_pass(1)
            waits &= self._waiting.waits(self._connected())

    async def _look_at_tables(self):
        """The moderator reads every tournament that has changed, and then the seasons."""
        # A change to an account amends finished tournaments, and leaves their versions alone.
        amended = f"CASE WHEN finished_ms IS NULL THEN 0 ELSE {AMENDMENTS} END"
        rows = self.stored.rows(f"SELECT code, version, {amended} FROM tournaments ORDER BY code")
        versions = {code: version for code, *version in rows}
        changed = [code for code in versions if versions[code] != self._shown.get(code)]
        self._shown, self._looking = versions, True
        for code in changed:
            self._moderator.send({"type": "tournament", "tournament": code})
        finished = self.stored.rows("SELECT code, club, season FROM tournaments WHERE season > 0")
        for club, season in sorted(
            {(c, season) for code, c, season in finished if code in changed}
        ):
            self._moderator.send({"type": "club", "club": club, "season": season})
        if changed:
            await self._settle()
        self._looking = False

    def _fill_places(self):
        """Those who went away come back, and a newcomer follows each who has been deleted."""
        accounts = self.stored.accounts()
        for place, name in enumerate(self._names):
            if name in self.players and accounts[self.players[name]].deleted:
                del self.players[name]
                self._hang_up(name)
                self._away.pop(name, None)
                self._names[place] = f"{NAMES[place]} {len(self._sent)}"
                self._guests.append(Guest(self, self._names[place]))
            elif name in self._away and self._away[name] <= self._clock.now().wall_ms:
                del self._away[name]
                self._guests.append(Guest(self, name))

    def _act(self):
        random, guests = self._random, self._guests
        guest, roll = random.choice(guests), random.random()
        if roll < 0.04 or (guest.name and not guest.player and not guest.waiting):
            self.events["hang-ups"] += 1
            guest.hang_up()
            guests[guests.index(guest)] = Guest(self, guest.name)
            self._gone.append(guest)
        elif roll < 0.1:
            self._clock.advance(random.choices([0.01, 0.3, 1, 7, 35], [6, 6, 6, 5, 1])[0])
        elif roll < 0.2 and self._sent:
            self._send(*random.choice(self._sent[-40:]), again=True)
        elif roll < 0.21 and guest.name:
            self._go_away(guest.name)
        elif roll < 0.25:
            self._send(*random_change(random, self.stored, self.players))
        else:
            self._sent.append((guest.name, self._requests.for_player(guest.player)))
            guest.send(self._sent[-1][1])
            if self._sent[-1][1]["type"] == "enter" and guest.name and random.random() < 0.08:
                self._go_away(guest.name)

    def _go_away(self, name):
        if len(self._away) < 2:
            self.events["goes away"] += 1
            self._hang_up(name)
            self._away[name] = self._clock.now().wall_ms + self._random.choice([5, 40, 100]) * 1000

    def _send(self, name, request, *, again=False):
        if not again:
            self._sent.append((name, request))
        if own := [guest for guest in (*self._guests, self._moderator) if guest.name == name]:
            self._random.choice(own).send(request)

    def _hang_up(self, name):
        for guest in [guest for guest in self._guests if guest.name == name]:
            guest.hang_up()
            self._guests.remove(guest)
            self._gone.append(guest)

    def _connected(self):
        return {guest.signed_in for guest in self._guests}

    async def _settle(self):
        """Until each request has its one reply, and each room is back and committed."""
        core, quiet = self.server.core, 0
        guests = [*self._guests, self._moderator]
        for _ in range(MOST_TURNS):
            if quiet == 2 or self.disk.dead or self.faults:
                return
            stored = asyncio.create_task(core.committer.settled())
            await asyncio.sleep(0)
            self._gone = [guest for guest in self._gone if not guest.reader.done()]
            busy = self._gone or any(guest.waiting for guest in guests)
            busy = busy or not stored.done() or len(self.rooms()) < len(core.directory)
            quiet = 0 if busy else quiet + 1
            await stored
        raise AssertionError(f"no reply to {[guest.waiting for guest in guests]}")

    async def _start(self):
        self.disk = Disk(self._random)
        with patch("aiosqlite.connect", self.disk.connect):
            self._db = await open_database(self._path, serving=True)
        self._running.push_async_callback(self._db.close)
        server = run_server(Store(self._db), self._clock, SETTINGS, self._meters)
        self.server = await self._running.enter_async_context(server)
        # The first player has two devices, and the guest with no name only watches.
        names = [*self._names, self._names[0], None]
        self._guests = [Guest(self, name) for name in names if name not in self._away]
        self._moderator, self._gone = Guest(self, MODERATOR), []

    async def _crash(self):
        """Nothing more reaches the disk or a client, so tidying up changes nothing."""
        self.disk.dead = True
        readers = [guest.reader for guest in (*self._guests, *self._gone, self._moderator)]
        for reader in readers:
            reader.cancel()
        await asyncio.gather(*readers, return_exceptions=True)
        await self._running.aclose()


async def simulate(seed, rounds):
    """Raises at the first broken promise. Returns how often each thing happened.

    With every third seed, there is a club, and most requests are about tournaments.
    """
    random = Random(seed)

    def token(length):
        return random.randbytes(length).hex()

    secrets = SimpleNamespace(choice=random.choice, token_hex=token, token_urlsafe=token)

    async def any_deal(pool, order):
        return shuffled_deal(GAMES[order.game], codes.new_seed())

    async def no_search(*_):
        """The solvers run in other processes, whose timing no seed decides."""

    async def without_a_thread(work, *arguments):
        return work(*arguments)

    async def no_house_games(*_):
        return []

    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "db"
        world = World(path, random, tournaments=seed % 3 == 2)
        log = logging.getLogger("samedeal_server")
        for target, name, stand_in in [
            (codes, "secrets", secrets),
            (asyncio, "to_thread", without_a_thread),
            (recovery, "RETRY_MS", 0),
            (committer, "LONGEST_GAP_MS", 0),  # That gap is in real time.
            (Worker, "run", no_house_games),
            (Pool, "put_back", no_search),
            (Pool, "take", any_deal),
            (dead_ends, "seek", no_search),
            (assembly, "make_push_key", push_key_at_once),
            (Courier, "load", no_search),
            (Courier, "deliver", lambda _, parcel: world.notices.deliver(parcel)),
            (log, "handlers", [world]),
            (log, "propagate", False),
        ]:
            stack.enter_context(patch.object(target, name, stand_in))
        for name, seconds in _REAL_WAITS.items():
            stack.enter_context(patch(f"samedeal_server.{name}", seconds))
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
    print("All held.", "; ".join(f"{what}: {n:,}" for what, n in sorted(totals.items())))


if __name__ == "__main__":
    sys.exit(main())
