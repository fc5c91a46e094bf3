"""Other people's servers on loopback: PostgreSQL and NATS, each in a folder of its own."""

import asyncio
import fcntl
import itertools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import asyncpg
import pytest

EMPTY_EVERY_TABLE = """
DO $$ DECLARE name text; BEGIN
    SET LOCAL session_replication_role = replica;  -- Foreign keys then set no order.
    FOR name IN SELECT tablename FROM pg_tables
        WHERE schemaname = 'public' AND tablename != 'samedeal'
    LOOP
        EXECUTE format('DELETE FROM %I', name);
    END LOOP;
    PERFORM setval(oid, 1, false) FROM pg_class WHERE relkind = 'S';
END $$
"""


def find(name, package):
    """Debian keeps PostgreSQL's programs off the PATH, and NATS's in sbin."""
    places = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    if path := shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, places)])):
        return path
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"{name} is missing: install the {package} package")


def free_port():
    """It is below the ports that the system hands out, or a connection could take it meanwhile."""
    while True:
        port = 10_000 + secrets.randbelow(20_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Program:
    stop_signal = signal.SIGTERM
    user = None

    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        with tempfile.TemporaryFile() as log:
            self.process = subprocess.Popen(
                self.command(), user=self.user, cwd="/", stdout=log, stderr=log
            )
            while not self.ready():
                if self.process.poll() is not None:
                    log.seek(0)
                    raise AssertionError(f"{self.command()[0]} did not start: {log.read()}")
                time.sleep(0.02)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Nats(Program):
    @property
    def url(self):
        return f"nats://127.0.0.1:{self.port}"

    def command(self):
        return [find("nats-server", "nats-server"), "-a", "127.0.0.1", "-p", str(self.port)]


class Postgresql(Program):
    stop_signal = signal.SIGINT  # Without waiting for clients.
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __init__(self, *settings, shared=None):
        """Those that name the same `shared` folder run initdb once, even in several processes."""
        super().__init__()
        self._bin = Path(find("initdb", "postgresql")).resolve().parent
        self._settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", *settings]
        self._folder = tempfile.mkdtemp(prefix="samedeal-postgresql-")
        self._names = itertools.count()
        if self.user:
            shutil.chown(self._folder, self.user)
        if shared:
            self._initialise_through(shared / "initdb.tar")
        else:
            self._initialise()

    def _initialise(self):
        self._run(self._bin / "initdb", "-NU", "samedeal", "-E", "UTF8", "--no-locale", ".")

    def _initialise_through(self, archive):
        with archive.open("a+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if archive.stat().st_size:
                file.seek(0)
                self._run("tar", "-xf", "-", stdin=file)
            else:
                self._initialise()
                self._run("tar", "-cf", "-", ".", stdout=file)

    def _run(self, *command, stdin=None, stdout=subprocess.DEVNULL):
        subprocess.run(
            command, user=self.user, cwd=self._folder, stdin=stdin, stdout=stdout, check=True
        )

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, database):
        return f"postgresql://samedeal@127.0.0.1:{self.port}/{database}"

    async def new_database(self):
        name = f"site{next(self._names)}"
        await sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def command(self):
        settings = (f"--{setting}" for setting in self._settings)
        return [self._bin / "postgres", "-D", self._folder, "-p", str(self.port), *settings]

    def ready(self):
        probe = [self._bin / "pg_isready", "-qh", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run(probe, check=False).returncode == 0


async def sql(url, statement, *values):
    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(statement, *values)]
    finally:
        await asyncio.shield(connection.close())
