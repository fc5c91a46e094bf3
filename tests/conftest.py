import gc
import os
import pickle
import shutil
import signal
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from samedeal_server.workers import pool
from samedeal_server.workers.worker import Worker
from tests.support.clocks import HandClock
from tests.support.nodes import LocalCluster
from tests.support.programs import Nats, Postgresql
from tests.support.servers import LocalServer, ServerProcess

# A shell's background job ignores Ctrl+C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

_TESTS = Path(__file__).parent
_SLOW_PLACES = [
    *("benchmarks", "deploy", "end_to_end", "faults", "releases/test_releases.py"),
    *("server/app/test_metrics.py", "server/cluster"),
]
_SLOW_FIXTURES = {"postgresql", "nats", "server_process"}


def pytest_configure():
    """Keep temporary files in memory if there is room: every commit waits for its disk."""
    memory = "/dev/shm"
    usable = "TMPDIR" not in os.environ and os.access(memory, os.W_OK)
    if usable and shutil.disk_usage(memory).free > 4 * 2**30:
        tempfile.tempdir = memory


@pytest.hookimpl(tryfirst=True)  # The marks must be there before `-m` looks at them.
def pytest_collection_modifyitems(items):
    for item in items:
        if _is_slow(item):
            item.add_marker("slow")
    items[:] = _spread(items, _TESTS / "server/cluster/test_faults.py")


def _is_slow(item):
    """A test can also ask for a fixture late, by a parameter that has the fixture's name."""
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = {*item.fixturenames, *(value for value in values if isinstance(value, str))}
    in_slow_place = any(item.path.is_relative_to(_TESTS / place) for place in _SLOW_PLACES)
    return in_slow_place or not _SLOW_FIXTURES.isdisjoint(names)


def _spread(items, path):
    """Space out the tests of this file, which spend most of their time waiting for leases.

    Each worker begins with one stretch of the list, so together they would hold one worker up.
    """
    waiting = [item for item in items if item.path == path]
    others = [item for item in items if item.path != path]
    gap = len(others) // (len(waiting) or 1)
    for number, item in enumerate(waiting):
        others.insert(number * (gap + 1), item)
    return others


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection walks every module and every test again.


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("across_nodes"):
        two = pytest.param(2, id="two-nodes", marks=pytest.mark.slow)
        metafunc.parametrize("node_count", [pytest.param(1, id="one-node"), two])


@pytest.fixture(autouse=True)
def _private_folders(tmp_path, monkeypatch):
    """No test may read or write the profile or the database of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("SAMEDEAL_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SAMEDEAL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("SAMEDEAL_POOL", "0")  # Or every server would spend a minute dealing.


@cache
def _result_of(job):
    function, args, kwargs = pickle.loads(job)
    return pickle.dumps(function(*args, **kwargs))


@pytest.fixture
def quick_deals(monkeypatch):
    """Every run gets the same deals, and searches for them in the test's own process.

    A worker process takes longer to start than most tests take to run. Its jobs are pure
    functions, so each is run once for all the tests.
    """

    async def run(_, function, *args, **kwargs):
        return pickle.loads(_result_of(pickle.dumps((function, args, kwargs))))

    seeds = map(str, count())
    monkeypatch.setattr(Worker, "run", run)
    monkeypatch.setattr(pool, "new_seed", lambda: next(seeds))


@pytest.fixture
def node_count():
    """How many nodes make up `server` and `still_server`."""
    return 1


@pytest.fixture
def new_server(node_count, request, tmp_path):
    """Makes one server on SQLite, or a cluster on PostgreSQL and NATS with the same interface."""

    async def new_server(**options):
        if node_count == 1:
            return LocalServer(tmp_path / "samedeal.db", **options)
        postgresql, nats = map(request.getfixturevalue, ("postgresql", "nats"))
        return LocalCluster(
            await postgresql.emptied_database(), nats.url, size=node_count, **options
        )

    return new_server


@pytest.fixture
async def server(new_server):
    """A server on the real clock."""
    async with await new_server() as running:
        yield running


@pytest.fixture
async def still_server(new_server):
    """A server whose time passes only by `still_server.clock.advance`."""
    async with await new_server(clock=HandClock()) as running:
        yield running


@pytest.fixture
async def server_process(tmp_path):
    async with ServerProcess(tmp_path / "samedeal.db") as running:
        yield running


@pytest.fixture(scope="session")
def postgresql():
    # No test cuts the power, so the disk need not be waited for.
    with Postgresql("fsync=off") as running:
        yield running


@pytest.fixture(scope="session")
def nats():
    with Nats() as running:
        yield running
