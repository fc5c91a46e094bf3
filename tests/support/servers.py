"""Real servers on loopback: one in the test's own event loop, and one as a process."""

import asyncio
import re
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from pathlib import Path

from samedeal_client import Client
from samedeal_server.app.assembly import run_server
from samedeal_server.base.clock import SystemClock
from samedeal_server.base.meters import Meters
from samedeal_server.base.settings import Settings
from samedeal_server.storage.engines import sqlite_file
from samedeal_server.storage.engines.opening import open_database
from samedeal_server.storage.store import Store
from tests.support.wires import Wire

BIN = Path(sys.executable).parent


@cache
def migrated_file():
    """An empty database. Migrating one would take a third of a short test's time."""
    with tempfile.TemporaryDirectory() as folder:
        sqlite_file.claim(path := Path(folder) / "db").close()
        return path.read_bytes()


@asynccontextmanager
async def running(*command, **options):
    """A process that does not outlive the block."""
    process = await asyncio.create_subprocess_exec(*command, **options)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


class _Server:
    """Whatever is opened through a server is closed with it."""

    port = 0

    def __init__(self, db):
        self.db = db
        self._guests = AsyncExitStack()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self._guests.aclose()
        await self.stop()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def close_first(self, close):
        self._guests.push_async_callback(close)

    async def wire(self, name=None, *, token=None, codec="json", at=None):
        """A bare connection, which has said `hello` if it has a name or a token."""
        wire = await self._guests.enter_async_context(Wire(self.address, codec, at))
        if name is not None or token is not None:
            await wire.hello(name, token)
        return wire

    async def client(self, name=None, **options):
        return await self._guests.enter_async_context(Client(self.address, name=name, **options))

    async def get(self, path, method="GET", token=None):
        """The status, headers and body of an HTTP request."""

        def fetch():
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            request = urllib.request.Request(f"http://{self.address}{path}", method=method)
            if token:
                request.add_header("Authorization", f"Bearer {token}")
            try:
                response = direct.open(request, timeout=20)
            except urllib.error.HTTPError as error:
                response = error
            with response:
                return response.status, response.headers, response.read()

        return await asyncio.to_thread(fetch)


class LocalServer(_Server):
    """It deals nothing ahead unless it is given a `pool`."""

    def __init__(self, db, *, clock=None, pool=0, meters=None, open=None, **settings):
        """`open` opens its database, in place of the usual way."""
        super().__init__(db)
        self.clock = clock or SystemClock()
        self.settings = Settings(pool=pool, **settings)
        self.limits = self.settings.limits
        self.meters = meters or Meters()
        self._open = open
        self._running = AsyncExitStack()

    async def start(self):
        """After a stop, it comes back on the same port and file."""
        enter = self._running.enter_async_context
        if isinstance(self.db, Path) and not self.db.exists():
            self.db.write_bytes(migrated_file())
        self.store = Store(
            await (self._open() if self._open else open_database(self.db, serving=True))
        )
        self._running.push_async_callback(self.store.db.close)
        self.parts = await enter(run_server(self.store, self.clock, self.settings, self.meters))
        self.port = await enter(self.parts.listen("127.0.0.1", self.port))

    async def stop(self):
        await self._running.aclose()


class ServerProcess(_Server):
    def __init__(self, db, *flags, stderr=None):
        super().__init__(db)
        self._stderr = stderr
        self.flags = flags

    async def start(self):
        command = (BIN / "samedeal-server", "run", "--port", str(self.port), "--db", self.db)
        self.process = await self._launch(*command, *self.flags)
        first_line = (await self.process.stdout.readline()).decode()
        self.port = int(re.search(r":(\d+)$", first_line)[1])

    async def _launch(self, *words):
        return await asyncio.create_subprocess_exec(
            *words, stdout=asyncio.subprocess.PIPE, stderr=self._stderr
        )

    async def kill(self):
        self.process.kill()
        await self.process.communicate()

    async def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            await self.process.communicate()
