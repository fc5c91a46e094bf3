"""Processes at low priority that run pure functions, each one at a time."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar, cast

from samedeal_protocol.errors import SamedealError
from samedeal_server.base.meters import Meters
from samedeal_server.base.turns import DeadlineLine, Turns

_Values = ParamSpec("_Values")
_Result = TypeVar("_Result")

_IDLE_S = 60
_MOST_PROCESSES = 4  # Each takes memory, and a container may see cores that it cannot use.


def one_for_each_core() -> int:
    """Workers yield to the event loop, so its core counts too."""
    return min(_MOST_PROCESSES, os.cpu_count() or 1)


class WorkerDied(SamedealError):
    """The next job starts another."""


class Worker:
    """A process starts when a job finds the others busy, and ends once it has long been idle."""

    def __init__(self, name: str, meters: Meters, processes: int = 1) -> None:
        self.processes = processes
        self._name = name
        self._meters = meters
        self._turns: Turns[int] = Turns(processes, DeadlineLine())
        self._idle: dict[Process, asyncio.TimerHandle] = {}  # The one that worked last is last.
        self._tasks: set[asyncio.Task[object]] = set()
        self._stopping: set[asyncio.Task[int]] = set()

    async def run(
        self, function: Callable[_Values, _Result], *args: _Values.args, **kwargs: _Values.kwargs
    ) -> _Result:
        """Raises WorkerDied, or RuntimeError if the function does. A begun job runs to its end."""
        return await self.run_by(0, function, *args, **kwargs)

    async def run_by(
        self,
        due_ms: int,
        function: Callable[_Values, _Result],
        *args: _Values.args,
        **kwargs: _Values.kwargs,
    ) -> _Result:
        """As `run`, but behind the waiting jobs that are due sooner."""
        job = pickle.dumps((function, args, kwargs))
        await self._turns.acquire(due_ms)
        task = asyncio.create_task(self._exchange(job))
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return cast(_Result, await asyncio.shield(task))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for process in list(self._idle):
            self._stop(process)
        await asyncio.gather(*self._stopping)

    async def _exchange(self, job: bytes) -> object:
        try:
            result, raised = await self._ask(await self._free_process(), job)
        except (OSError, EOFError, RuntimeError) as error:  # The last is uvloop's closed pipe.
            self._meters.worker_restarts += 1
            raise WorkerDied(f"The {self._name} worker died") from error
        if raised:
            raise raised
        return result

    async def _ask(self, process: Process, job: bytes) -> tuple[object, Exception | None]:
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(len(job).to_bytes(4) + job)
            size = int.from_bytes(await process.stdout.readexactly(4))
            result, raised = pickle.loads(await process.stdout.readexactly(size))
        except BaseException:
            self._stop(process)
            raise
        self._idle[process] = asyncio.get_running_loop().call_later(_IDLE_S, self._stop, process)
        return result, raised

    async def _free_process(self) -> Process:
        if self._idle:
            process, retirement = self._idle.popitem()
            retirement.cancel()
            return process
        # -P keeps the working directory off the import path.
        module = "samedeal_server.workers.worker_process"
        return await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", module, self._name, stdin=PIPE, stdout=PIPE
        )

    def _stop(self, process: Process) -> None:
        if retirement := self._idle.pop(process, None):
            retirement.cancel()
        with suppress(ProcessLookupError):
            process.kill()
        if process.stdin:
            process.stdin.close()
        stopping = asyncio.create_task(process.wait())
        self._stopping.add(stopping)
        stopping.add_done_callback(self._stopping.discard)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        self._turns.release()
        if not task.cancelled():
            task.exception()  # Its caller may be gone.
