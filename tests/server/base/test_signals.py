import asyncio

import pytest

from samedeal_server.base.signals import LONGEST_REST_MS, Signal, Signals
from tests.support.clocks import HandClock


class Worker:
    """Notes the second at which each of its looks began."""

    def __init__(self):
        self.clock = HandClock()
        self.signals = Signals(self.clock)
        self.began = self.clock.now()
        self.looks, self.due_ms = [], None
        self.may_finish = asyncio.Event()
        self.may_finish.set()

    async def look(self):
        self.looks.append((self.clock.steady_ms - self.began.steady_ms) / 1000)
        await self.may_finish.wait()
        due_ms, self.due_ms = self.due_ms, None
        return due_ms

    async def wait(self, seconds=0):
        for step_s in (0, *[0.5] * round(seconds * 2)):
            self.clock.advance(step_s)
            for _ in range(5):
                await asyncio.sleep(0)


@pytest.fixture
async def worker():
    worker = Worker()
    task = asyncio.create_task(worker.signals.keep_up("chat", worker.look, gap_ms=2000))
    await worker.wait(10)
    yield worker
    task.cancel()


async def test_work_is_done_at_the_start_and_at_once_on_its_own_signal(worker):
    worker.signals.send(Signal("rooms"))
    await worker.wait(5)
    worker.signals.send(Signal("chat"))
    await worker.wait(5)
    assert worker.looks == [0, 15]


async def test_signals_within_the_gap_share_one_look_at_its_end(worker):
    for _ in range(3):
        worker.signals.send(Signal("chat"))
        await worker.wait(0.5)
    await worker.wait(10)
    assert worker.looks == [0, 10, 12]


async def test_a_signal_during_the_work_has_it_done_again(worker):
    worker.may_finish.clear()
    worker.signals.send(Signal("chat"))
    await worker.wait(3)
    worker.signals.send_all()
    worker.may_finish.set()
    await worker.wait(10)
    assert worker.looks == [0, 10, 13]


async def test_work_is_done_when_it_said_that_it_would_be_due(worker):
    worker.due_ms = worker.began.wall_ms + 25_000
    worker.signals.send(Signal("chat"))
    await worker.wait(30)
    assert worker.looks == [0, 10, 25]


async def test_work_whose_signal_was_lost_is_done_all_the_same(worker):
    await worker.wait(LONGEST_REST_MS / 1000)
    assert worker.looks == [0, LONGEST_REST_MS / 1000]
