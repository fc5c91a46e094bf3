"""The server's command, as an operator types it."""

from asyncio.subprocess import PIPE

from tests.support.servers import BIN, running


def command(*words):
    return running(BIN / "samedeal-server", *words, stdout=PIPE, stderr=PIPE)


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
    async with command(*words) as process:
        out, errors = await process.communicate()
    return process.returncode, out.decode(), errors.decode()
