"""The one writer. Nothing leaves the server before the writes that led to it are on disk."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple

from samedeal_protocol.errors import Refused
from samedeal_server.room.journal import Write
from samedeal_server.storage.store import Store

log = logging.getLogger(__name__)

RETRY_MS = 500


def unavailable() -> Refused:
    return Refused("unavailable", "The server cannot store anything just now", RETRY_MS)


class _Pending(NamedTuple):
    writes: Sequence[Write]
    then: Callable[[bool], None]


class Committer:
    """Commits whatever all rooms wrote while the last commit was on its way, as one transaction."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue: list[_Pending] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, writes: Sequence[Write], then: Callable[[bool], None]) -> None:
        """Call `then(True)` once these writes and all earlier ones are committed.

        After a failed commit, everything that was waiting gets `then(False)`, because it may
        have been built on writes that were lost. Calls come in the order of submission.
        """
        if self._task is None and not writes:
            then(True)
            return
        self._queue.append(_Pending(writes, then))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())

    async def settled(self) -> bool:
        """Wait for everything submitted so far. False if some of it failed."""
        done = asyncio.get_running_loop().create_future()
        self.submit((), lambda stored: None if done.done() else done.set_result(stored))
        return bool(await done)

    async def close(self) -> None:
        while self._task:
            await self._task

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            stored = await self._commit([write for pending in batch for write in pending.writes])
            if not stored:
                batch, self._queue = batch + self._queue, []
            for pending in batch:
                try:
                    pending.then(stored)
                except Exception:
                    log.exception("A delivery failed")
        self._task = None

    async def _commit(self, writes: list[Write]) -> bool:
        try:
            if writes:
                await self._store.commit(writes)
        except Exception as error:
            log.error("A commit failed: %s", error)
            return False
        return True
