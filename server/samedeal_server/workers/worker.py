"""A process at low priority that runs pure functions, one at a time."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar, cast

from samedeal_protocol.errors import SamedealError
from samedeal_server.base.meters import Meters

_Values = ParamSpec("_Values")
_Result = TypeVar("_Result")

_IDLE_S = 60


class WorkerDied(SamedealError):
    """The next job starts another."""


class Worker:
    """It starts with its first job, and ends when it has been idle for a while."""

    def __init__(self, name: str, meters: Meters) -> None:
        self._name = name
        self._meters = meters
        self._process: Process | None = None
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[object]] = set()
        self._idle: asyncio.TimerHandle | None = None

    async def run(
        self, function: Callable[_Values, _Result], *args: _Values.args, **kwargs: _Values.kwargs
    ) -> _Result:
        """Raises WorkerDied, or RuntimeError if the function does. A begun job runs to its end."""
        job = pickle.dumps((function, args, kwargs))
        await self._turn.acquire()
        task = asyncio.create_task(self._exchange(job))
        self._keep(task)
        task.add_done_callback(lambda _: self._turn.release())
        return cast(_Result, await asyncio.shield(task))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._stop()

    async def _exchange(self, job: bytes) -> object:
        if self._idle:
            self._idle.cancel()
        try:
            process = self._process = self._process or await self._start()
            assert process.stdin
            assert process.stdout
            process.stdin.write(len(job).to_bytes(4) + job)
            size = int.from_bytes(await process.stdout.readexactly(4))
            result, raised = pickle.loads(await process.stdout.readexactly(size))
        except (OSError, EOFError, RuntimeError) as error:  # The last is uvloop's closed pipe.
            await self._stop()
            self._meters.worker_restarts += 1
            raise WorkerDied(f"The {self._name} worker died") from error
        self._idle = asyncio.get_running_loop().call_later(_IDLE_S, self._retire)
        if raised:
            raise raised
        return result

    async def _start(self) -> Process:
        # -P keeps the working directory off the import path.
        module = "samedeal_server.workers.worker_process"
        return await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", module, self._name, stdin=PIPE, stdout=PIPE
        )

    def _retire(self) -> None:
        async def in_turn() -> None:
            async with self._turn:
                await self._stop()

        self._keep(asyncio.create_task(in_turn()))

    async def _stop(self) -> None:
        if self._idle:
            self._idle.cancel()
        if process := self._process:
            with suppress(ProcessLookupError):
                process.kill()
            if process.stdin:
                process.stdin.close()
            await process.wait()
            self._process = None

    def _keep(self, task: asyncio.Task[object]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda t: t.cancelled() or t.exception())  # Its caller may be gone.
