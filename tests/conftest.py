import asyncio
import gc
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache, partial
from itertools import count
from pathlib import Path

import pytest
import uvloop

from samedeal_server.app import assembly
from samedeal_server.workers import pool
from samedeal_server.workers.judge import Judge
from samedeal_server.workers.worker import Worker
from tests.support.clocks import HandClock
from tests.support.kept_connections import KeptConnections, lasting_loop
from tests.support.nodes import LocalCluster
from tests.support.programs import Nats, Postgresql
from tests.support.push_key import push_key_at_once
from tests.support.servers import LocalServer, ServerProcess

# A shell's background job ignores Ctrl+C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

_TESTS = Path(__file__).parent
_SLOW_PLACES = [
    *("benchmarks", "deploy", "end_to_end", "faults", "releases/test_releases.py"),
    *("server/app/test_metrics.py", "server/cluster", "web"),
]
_WAITING = ("tests/benchmarks/", "tests/end_to_end/", "tests/server/cluster/")
_LONGEST_IN_BROWSER = {"test_firefox.py", "test_loading.py", "test_tournament.py"}
_SLOW_FIXTURES = {"postgresql", "nats", "server_process"}


def pytest_configure():
    # At the default of 700 objects, collecting garbage takes about 6% of a test's time.
    gc.set_threshold(50_000, 2, 10)
    # A thread that is woken then waits for its turn, and so there are half as many switches.
    # Every program that a test starts inherits this.
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    # Temporary files stay in memory if there is room, because every commit waits for its disk.
    memory = "/dev/shm"
    usable = "TMPDIR" not in os.environ and os.access(memory, os.W_OK)
    if usable and shutil.disk_usage(memory).free > 4 * 2**30:
        tempfile.tempdir = memory


def pytest_asyncio_loop_factories(item):
    """The server runs on uvloop, which is quicker too. The SDK's users have asyncio's own loop."""
    in_cluster_folder = item.path.is_relative_to(_TESTS / "server/cluster")
    if in_cluster_folder or item.get_closest_marker("across_nodes"):  # They keep connections.
        return {"lasting": lasting_loop}
    if item.path.is_relative_to(_TESTS / "client"):
        return {"asyncio": asyncio.new_event_loop}
    return {"uvloop": uvloop.new_event_loop}


def pytest_sessionstart(session):
    """Every server hands out the browser client, which must be built from today's source."""
    if not hasattr(session.config, "workerinput"):
        subprocess.run(["make", "--silent", "web-tools", "web"], cwd=_TESTS.parent, check=True)


def pytest_ignore_collect(collection_path, config):
    """A quick run need not import the files that hold only slow tests."""
    return (config.option.markexpr == "not slow" and _in_slow_place(collection_path)) or None


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """The marks must be there before `-m` looks at them, and pytest must not change the order."""
    for item in items:
        if _is_slow(item):
            item.add_marker("slow")
    yield
    items[:] = _longest_first(items, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1)))


def _is_slow(item):
    """A test can also ask for a fixture late, by a parameter that has the fixture's name."""
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = {*item.fixturenames, *(value for value in values if isinstance(value, str))}
    return _in_slow_place(item.path) or not _SLOW_FIXTURES.isdisjoint(names)


@cache
def _in_slow_place(path):
    return any(path.is_relative_to(_TESTS / place) for place in _SLOW_PLACES)


def _longest_first(items, workers):
    """Each worker begins with one stretch of the list, and the long tests go at the start of these.

    Half of the workers take the browser's tests, so the rest start no Chromium. The rest take those
    that mostly wait. The run then ends with short tests, which are easy to share out.
    """
    browsing, waiting, others = [], [], []
    for item in items:
        if item.nodeid.startswith("tests/web/"):
            browsing.append(item)
        elif item.nodeid.startswith(_WAITING):
            waiting.append(item)
        else:
            others.append(item)
    browsing.sort(key=lambda item: item.path.name not in _LONGEST_IN_BROWSER)
    shares = ((browsing, (workers + 1) // 2), (waiting, max(workers // 2, 1)))
    heads = [group[number::ways] for group, ways in shares for number in range(ways)]
    for number, head in enumerate(heads):
        start = number * len(items) // len(heads)
        others[start:start] = head
    return others


def pytest_collection_finish(session):
    gc.freeze()  # Otherwise each full collection walks every module and every test again.
    # On newer Pythons, Hypothesis then misses the frozen object that holds its own generator.
    session.config.addinivalue_line("filterwarnings", "ignore:It looks like `register_random`")


def pytest_generate_tests(metafunc):
    if marker := metafunc.definition.get_closest_marker("across_nodes"):
        one = pytest.param(1, id="one-node")
        two = pytest.param(2, id="two-nodes", marks=pytest.mark.slow)
        metafunc.parametrize("node_count", [two] if marker.kwargs.get("only") else [one, two])


@pytest.fixture(autouse=True)
def _private_folders(tmp_path, monkeypatch):
    """No test may read or write the profile or the database of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("SAMEDEAL_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SAMEDEAL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("SAMEDEAL_POOL", "0")  # Or every server would spend a minute dealing.


@pytest.fixture(autouse=True)
def _no_process_for_the_push_key(monkeypatch):
    monkeypatch.setattr(assembly, "make_push_key", push_key_at_once)


@pytest.fixture(autouse=True)
def _judge_only_when_asked(request, monkeypatch):
    """Most tests win with the solver's lines, which would be flagged a moment later."""
    if not request.node.get_closest_marker("judged"):
        monkeypatch.setattr(Judge, "catch_up", lambda _: asyncio.sleep(0))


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

    async def run_by(_, due_ms, function, *args, **kwargs):
        return pickle.loads(_result_of(pickle.dumps((function, args, kwargs))))

    seeds = map(str, count())
    monkeypatch.setattr(Worker, "run_by", run_by)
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
        kept, nats = map(request.getfixturevalue, ("kept_connections", "nats"))
        url = await kept.emptied_database()
        return LocalCluster(url, nats.url, size=node_count, kept=kept, **options)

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
async def posting_server(new_server):
    """As `still_server`. It may post to its `receiver`, and a test gives it no other address."""
    from tests.support.receivers import Receiver  # Its libraries are slow to import.

    clock = HandClock()
    async with (
        Receiver(lambda: clock.wall_ms / 1000).listening() as receiver,
        await new_server(clock=clock, notify_hosts=(receiver.origin,)) as running,
    ):
        running.receiver = receiver
        yield running


@pytest.fixture
async def server_process(tmp_path):
    async with ServerProcess(tmp_path / "samedeal.db") as running:
        yield running


@pytest.fixture(scope="session")
def new_postgresql(tmp_path_factory):
    """Makes a PostgreSQL for a test that must stop it. Any other test takes `postgresql`."""
    own = tmp_path_factory.getbasetemp()
    whole_run = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    # No test cuts the power, so the disk need not be waited for.
    return partial(Postgresql, "fsync=off", shared=whole_run)


@pytest.fixture(scope="session")
def postgresql(new_postgresql):
    with new_postgresql() as running:
        yield running


@pytest.fixture(scope="session")
def kept_connections(postgresql):
    with closing(KeptConnections(postgresql)) as kept:
        yield kept


@pytest.fixture(scope="session")
def nats():
    with Nats() as running:
        yield running
