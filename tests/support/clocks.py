"""A clock that a test moves by hand."""

import asyncio
from dataclasses import dataclass
from datetime import datetime

from samedeal_server.base.now import Now


def wall_ms(iso):
    return round(datetime.fromisoformat(iso).timestamp() * 1000)


@dataclass(eq=False)
class _Timer:
    clock: "HandClock"
    due: int
    callback: object

    def cancel(self):
        if self in self.clock.timers:
            self.clock.timers.remove(self)


class HandClock:
    def __init__(self, start="2026-03-01T12:00:00Z"):
        self.steady_ms = 1_000_000
        self.wall_ms = wall_ms(start)  # Assign to it to step the wall clock alone.
        self.timers = []

    def now(self):
        return Now(self.steady_ms, self.wall_ms)

    def call_at(self, steady_ms, callback):
        self.timers.append(_Timer(self, steady_ms, callback))
        return self.timers[-1]

    async def pause(self, _ms):
        await asyncio.sleep(0)

    def advance(self, seconds):
        """Let time pass, firing each timer at its own moment."""
        end = self.steady_ms + round(seconds * 1000)
        while due := [timer for timer in self.timers if timer.due <= end]:
            timer = min(due, key=lambda timer: timer.due)
            timer.cancel()
            self._move_to(max(timer.due, self.steady_ms))
            timer.callback()
        self._move_to(end)

    def _move_to(self, steady_ms):
        self.wall_ms += steady_ms - self.steady_ms
        self.steady_ms = steady_ms
