"""The server's time, behind an interface so that tests can move it by hand."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from samedeal_server.base.now import Now


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> Now: ...

    def call_at(self, steady_ms: int, callback: Callable[[], None]) -> Timer: ...

    async def pause(self, ms: float) -> None:
        """Give way to other work. Unlike `sleep`, this returns even if the clock stands still."""


class SystemClock:
    def now(self) -> Now:
        return Now(time.monotonic_ns() // 1_000_000, time.time_ns() // 1_000_000)

    def call_at(self, steady_ms: int, callback: Callable[[], None]) -> Timer:
        # One more millisecond, because event loops round their timers and may fire early.
        delay_ms = max(0, steady_ms - self.now().steady_ms) + 1
        return asyncio.get_running_loop().call_later(delay_ms / 1000, callback)

    async def pause(self, ms: float) -> None:
        await asyncio.sleep(ms / 1000)


async def sleep(clock: Clock, ms: float) -> None:
    woken = asyncio.Event()
    timer = clock.call_at(clock.now().steady_ms + round(ms), woken.set)
    try:
        await woken.wait()
    finally:
        timer.cancel()
