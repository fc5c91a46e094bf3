"""The player's command, as a process."""

import asyncio
import os
import re
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from typing import NamedTuple

from tests.support.servers import BIN, running

# The flags of `samedeal play` for a race of one that starts at once.
ALONE = ("--seats", "1", "--countdown", "0", "--name", "Ada")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def started(server, *args, program=BIN / "samedeal", stdin=PIPE, stdout=PIPE, **env):
    env = {**os.environ, "LC_ALL": "C.UTF-8", "SAMEDEAL_SERVER": server.address, **env}
    return running(program, *args, stdin=stdin, stdout=stdout, stderr=PIPE, env=env)


async def finish(process, typed=b""):
    out, err = await process.communicate(typed if process.stdin else None)
    return Ran(process.returncode, (out or b"").decode(), err.decode())


async def run(server, *args, typed=b"", **options):
    async with started(server, *args, **options) as process:
        return await finish(process, typed)


async def read_until(reader, pattern):
    seen = b""
    while not re.search(pattern.encode(), seen):
        chunk = await reader.read(65536)
        assert chunk, f"no {pattern} in {seen}"
        seen += chunk
    return seen.decode(errors="replace")


@asynccontextmanager
async def on_a_terminal(server, *args, **env):
    """Yields the process, a reader of its screen and a function that types."""
    ours, theirs = os.openpty()
    reader = asyncio.StreamReader()
    with open(ours, "rb", buffering=0) as screen:  # noqa: ASYNC230, PTH123
        transport, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(reader), screen
        )
        try:
            async with started(server, *args, stdin=theirs, stdout=theirs, **env) as process:
                yield process, reader, lambda text: os.write(ours, text.encode())
        finally:
            transport.close()
            os.close(theirs)


async def output(server, *args, **options):
    """Of a command that must succeed."""
    ran = await run(server, *args, **options)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def script(moves):
    return "\n".join(moves).encode()
