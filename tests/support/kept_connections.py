"""Connections to PostgreSQL that outlast a test, for the nodes of the next one.

A new connection must learn every table and plan every statement again. For a short test on two
nodes, that costs more than the test does. A test that makes its own database connects as any server
does.
"""

from functools import cache

import uvloop

from samedeal_server.storage.engines.postgres import Postgres, open_pools
from tests.support.programs import EMPTY_EVERY_TABLE


class _LastingLoop(uvloop.Loop):
    """A connection belongs to one loop. The end of a test still cancels all of its tasks."""

    async def shutdown_asyncgens(self):
        pass

    async def shutdown_default_executor(self, timeout=None):
        pass

    def close(self):
        pass


@cache
def lasting_loop():
    return _LastingLoop()


class _LentPool:
    def __init__(self, pool):
        self.acquire, self.release = pool.acquire, pool.release

    def terminate(self):
        pass


class KeptConnections:
    """They are all to one database, and may be used only in the `lasting_loop`."""

    def __init__(self, postgresql):
        self._postgresql = postgresql
        self._url = None
        self._pools = {}  # Those of each node, by its number.

    async def emptied_database(self):
        if not self._url:
            self._url = await self._postgresql.new_database()
            await (await Postgres.open(self._url)).close()
        async with (await self.open(0)).transaction() as tx:
            await tx.write(EMPTY_EVERY_TABLE)
        return self._url

    async def open(self, node):
        if node not in self._pools:
            self._pools[node] = await open_pools(self._url)
        return Postgres(self._url, [*map(_LentPool, self._pools[node])])

    def close(self):
        for pools in self._pools.values():
            for pool in pools:
                pool.terminate()
