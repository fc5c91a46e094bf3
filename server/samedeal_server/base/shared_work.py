"""Those who ask for the same thing at the same time share one answer."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

_Result = TypeVar("_Result")


@dataclass
class _Job(Generic[_Result]):
    task: asyncio.Task[_Result]
    askers: int = 0


class SharedWork(Generic[_Result]):
    """Nothing is remembered: a job is forgotten as soon as nobody waits for it."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, _Job[_Result]] = {}

    def __len__(self) -> int:
        return len(self._jobs)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._jobs

    async def run(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, _Result]]) -> _Result:
        """Raises what the work raises. Cancelling stops the work only if nobody else waits."""
        if key not in self._jobs:
            self._jobs[key] = _Job(asyncio.create_task(work()))
        job = self._jobs[key]
        job.askers += 1
        try:
            return await asyncio.shield(job.task)
        finally:
            job.askers -= 1
            if not job.askers:
                del self._jobs[key]
                job.task.cancel()
