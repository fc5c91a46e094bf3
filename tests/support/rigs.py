"""The only place where these tests reach behind a server's sockets: its dealer, commits, tables."""

import asyncio
import gc
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from unittest.mock import patch

from samedeal_protocol.deals import Deal
from samedeal_server.delivery.round_trips import RoundTrips
from samedeal_server.room.step import Presence
from samedeal_server.storage.engines.database import StoreError
from samedeal_server.workers import dealer


def stacked(seed, cards):
    """Within this, every shuffled deal is these cards."""
    return patch.object(dealer, "fresh_shuffle", lambda _: Deal("shuffled", seed, tuple(cards)))


class HeldCommit:
    """Stops the server's next commit until the test says how it ends."""

    def __init__(self, server):
        self._store = server.store
        self._reached = asyncio.Event()
        self._ending = asyncio.get_running_loop().create_future()

    def __enter__(self):
        self._store.commit = self._commit
        return self

    def __exit__(self, *_):
        if not self._ending.done():
            self._ending.set_result((True, False))

    async def reached(self):
        await asyncio.wait_for(self._reached.wait(), 30)

    def fail(self, *, stored):
        """Report a failure. With `stored`, the writes reach the disk all the same."""
        self._ending.set_result((stored, True))

    async def _commit(self, writes):
        del self._store.commit
        self._reached.set()
        stored, fails = await self._ending
        receipt = await self._store.commit(writes) if stored else None
        if fails:
            raise StoreError("The disk is full")
        return receipt


async def asked_despite_a_failure(server, wire, type, *, stored, **fields):
    """The reply to a request whose commit fails."""
    with HeldCommit(server) as commit:
        id = await wire.send(type, **fields)
        await commit.reached()
        commit.fail(stored=stored)
    return await wire.reply(id)


async def has_heard_nothing(wire):
    """For when `drain` would wait behind a held commit: a WebSocket pong waits for nothing."""
    for _ in range(2):  # The first pong may overtake the reply to a request just sent.
        await (await wire.socket.ping())
    with suppress(TimeoutError):
        async with asyncio.timeout(0):
            await wire.socket.recv()
            return False
    return True


async def earn_credit(still_server, wire, race, *, round_trip_ms, draws):
    """Draw and move on as a distant player would. A hand clock stands still during a true ping."""
    router = still_server.parts.hosting.router
    lag = Presence(wire.id, online=True, round_trip_ms=round_trip_ms)
    with patch.object(RoundTrips, "take_pong", return_value=()):
        router.submit(router.room_of(race), lag)
        for seq in range(1, draws + 2):
            await wire.ok("move", race=race, seq=seq, move="draw")
            still_server.clock.steady_ms += round_trip_ms


def rows_in(server, table):
    with closing(sqlite3.connect(server.db)) as db:
        return db.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]


def live_objects():
    """How many objects of each of the server's classes this process holds."""
    gc.collect()
    kinds = Counter(map(type, gc.get_objects()))
    ours = (kind for kind in kinds if str(kind.__module__).startswith("samedeal_server"))
    return Counter({kind.__qualname__: kinds[kind] for kind in ours})
