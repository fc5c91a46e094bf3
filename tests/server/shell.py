"""The server's command, as an operator types it."""

import asyncio
from asyncio.subprocess import PIPE

from tests.servers import BIN


async def succeeds(*words):
    code, out, errors = await _run(words)
    assert code == 0, errors
    return out


async def fails(*words):
    """Returns its one line."""
    code, _, errors = await _run(words)
    assert (code, errors.count("\n")) == (1, 1), errors
    return errors


async def _run(words):
    command = BIN / "samedeal-server"
    process = await asyncio.create_subprocess_exec(command, *words, stdout=PIPE, stderr=PIPE)
    try:
        out, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, out.decode(), errors.decode()
