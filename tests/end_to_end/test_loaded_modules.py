"""A command loads only what it uses."""

import sys

import pytest

from tests.support.client_command import run_process
from tests.support.servers import BIN

NETWORK = {"asyncio", "websockets", "msgpack", "samedeal_protocol.codec"}
PARSING = {"pydantic"}
DRAWING = {"rich", "textual", "segno"}
# Runs a program, and then names every module that it has loaded.
LIST_MODULES = """
import atexit, runpy, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("samedeal --version", NETWORK | PARSING | DRAWING),
        ("samedeal rules german", NETWORK | PARSING | DRAWING | {"importlib.metadata"}),
        ("samedeal rooms", {"textual", "segno", "rich.console", "tzlocal", "samedeal_server"}),
        ("samedeal daily", {"textual", "segno", "rich.console", "tzlocal", "samedeal_server"}),
        ("samedeal-server --version", NETWORK | PARSING | DRAWING | {"aiosqlite"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_command_does_not_load_what_it_has_no_use_for(server, command, unused):
    program, *arguments = command.split()
    ran = await run_process(
        server, "-c", LIST_MODULES, BIN / program, *arguments, program=sys.executable
    )
    loaded = set(ran.err.split())
    assert (ran.status, "typer" in loaded) == (0, True)
    assert loaded & unused == set()
