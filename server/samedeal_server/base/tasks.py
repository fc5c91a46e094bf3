"""Background work that must get done, whatever fails on the way."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress

from samedeal_protocol.errors import SamedealError

log = logging.getLogger(__name__)

RETRY_S = 0.5
_RETRY_AFTER_A_BUG_S = 10
_WARN_EVERY_S = 60


async def wait_briefly(event: asyncio.Event, seconds: float) -> None:
    """Wait until the event is set, or the time is up.

    Before Python 3.12, `asyncio.wait_for` loses a cancellation that comes as the event is set.
    """
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


class Tasks:
    """Each task has a key within a group. One that raises is run again, so must be repeatable."""

    def __init__(self) -> None:
        self._groups: dict[Hashable, dict[Hashable, asyncio.Task[None]]] = {}
        self._again: set[asyncio.Task[None]] = set()
        self._running: set[asyncio.Task[None]] = set()
        self._closed = False

    def start(self, group: Hashable, key: Hashable, work: Callable[[], Awaitable[None]]) -> None:
        """If this task is running already, it runs once more afterwards."""
        if self._closed:
            return
        tasks = self._groups.setdefault(group, {})
        if key in tasks:
            self._again.add(tasks[key])
        else:
            task = tasks[key] = asyncio.create_task(self._run(group, key, work))
            self._running.add(task)
            task.add_done_callback(self._forget)

    def cancel(self, group: Hashable) -> None:
        for task in self._groups.pop(group, {}).values():
            task.cancel()

    async def close(self) -> None:
        self._closed = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _run(
        self, group: Hashable, key: Hashable, work: Callable[[], Awaitable[None]]
    ) -> None:
        tasks = self._groups[group]
        task, warn_at = tasks[key], 0.0
        while True:
            self._again.discard(task)
            try:
                await work()
            except SamedealError as error:
                if time.monotonic() >= warn_at:
                    log.warning("%s (%s) will be tried again: %s", key, group, error)
                    warn_at = time.monotonic() + _WARN_EVERY_S
                await asyncio.sleep(RETRY_S)
            except Exception:
                log.exception("%s (%s) failed", key, group)
                await asyncio.sleep(_RETRY_AFTER_A_BUG_S)
            else:
                if task not in self._again:
                    break
        del tasks[key]
        if not tasks and self._groups.get(group) is tasks:
            del self._groups[group]

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        self._again.discard(task)
