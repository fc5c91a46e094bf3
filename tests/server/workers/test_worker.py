import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest

from samedeal_server.base.meters import Meters
from samedeal_server.workers.worker import Worker, WorkerDied
from tests.support.wires import begin_race

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="It finds processes in /proc")


@pytest.fixture
async def worker():
    started = Worker("test", Meters())
    yield started
    await started.close()


def living():
    """Each process, by id, with the id of its parent."""
    found = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if state != "Z":
            found[int(stat.parent.name)] = int(parent)
    return found


def workers_of(server):
    return [pid for pid, parent in living().items() if parent == server.process.pid]


async def test_jobs_run_in_one_other_process_at_low_priority(worker):
    pids = await asyncio.gather(*(worker.run(os.getpid) for _ in range(3)))
    assert len(set(pids)) == 1
    assert pids[0] != os.getpid()
    assert await worker.run(os.nice, 0) == min(19, os.nice(0) + 10)
    with pytest.raises(RuntimeError, match="int raised ValueError"):
        await worker.run(int, "x")
    assert await worker.run(os.getpid) == pids[0]


async def test_another_process_starts_only_for_a_job_that_would_wait():
    worker = Worker("test", Meters(), processes=2)
    try:
        assert await worker.run(os.getpid) == await worker.run(os.getpid)
        assert len(set(await asyncio.gather(*(worker.run(os.getpid) for _ in range(5))))) == 2
    finally:
        await worker.close()


async def test_a_crash_fails_one_job_and_the_next_gets_a_new_process(worker):
    outcomes = await asyncio.gather(
        worker.run(os._exit, 1), worker.run(abs, -7), return_exceptions=True
    )
    assert isinstance(outcomes[0], WorkerDied)
    assert outcomes[1] == 7


async def test_a_cancelled_job_does_not_answer_the_next(worker):
    cancelled = asyncio.create_task(worker.run(abs, -1))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await worker.run(abs, -2) == 2


@pytest.mark.slow
@needs_proc
async def test_a_killed_worker_is_replaced_and_dies_with_its_server(server_process):
    ada = await server_process.wire("Ada")
    await begin_race(ada, game="chateau", deal="winnable")
    (first,) = workers_of(server_process)

    os.kill(first, signal.SIGKILL)
    await begin_race(ada, game="chateau", deal="winnable")

    (second,) = workers_of(server_process)
    assert second != first
    await server_process.kill()
    while second in living():
        await asyncio.sleep(0.01)
