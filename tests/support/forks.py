"""Server processes that are forked from one which has already imported the server.

Importing is most of what a short-lived server costs. A fork is a process like any other, with its
own signals, files and exit status. Tests of how the command starts or ends use `ServerProcess`.
"""

import asyncio
import multiprocessing
import os
import signal
import socket
from contextlib import suppress

from tests.support.fork_main import run
from tests.support.servers import ServerProcess

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([run.__module__])


class ForkedServer(ServerProcess):
    async def _launch(self, *words):
        ours, theirs = socket.socketpair()
        with theirs:
            fork = _FORKS.Process(target=run, args=(words, dict(os.environ), theirs), daemon=True)
            await asyncio.to_thread(fork.start)
        return _Fork(fork, *await asyncio.open_connection(sock=ours))


class _Fork:
    """As much of asyncio's `Process` as the tests use."""

    def __init__(self, fork, stdout, writer):
        self.pid, self.stdout, self.returncode = fork.pid, stdout, None
        self._fork, self._writer = fork, writer

    def send_signal(self, number):
        if self._fork.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    async def communicate(self):
        await asyncio.to_thread(self._fork.join)
        self.returncode = self._fork.exitcode
        self._writer.close()
        await self._writer.wait_closed()
