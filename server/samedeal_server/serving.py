"""A server as a process: it starts, says how to play, and stops on a signal."""

import asyncio
import errno
import os
import shlex
import shutil
import signal
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from samedeal_protocol.errors import SamedealError
from samedeal_server.clock import SystemClock
from samedeal_server.dealer import Dealer
from samedeal_server.limits import Limits
from samedeal_server.net.sockets import listen
from samedeal_server.server import run_services
from samedeal_server.storage.sqlite import SqliteStore

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765


def serve(host: str, port: int, db: Path, limits: Limits) -> None:
    """Run until SIGINT or SIGTERM. Raises SamedealError if the server cannot start."""
    if sys.platform == "win32":
        asyncio.run(_serve(host, port, db, limits))
    else:
        import uvloop

        uvloop.run(_serve(host, port, db, limits))


async def _serve(host: str, port: int, db: Path, limits: Limits) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows raises KeyboardInterrupt instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with AsyncExitStack() as stack:
        store = await SqliteStore.open(db)
        stack.push_async_callback(store.close)
        services = await stack.enter_async_context(
            run_services(store, Dealer(), SystemClock(), limits)
        )
        try:
            port = await stack.enter_async_context(listen(services, limits, host, port))
        except (OSError, UnicodeError) as error:
            raise SamedealError(_why_not_listening(host, port, error)) from error
        print(_welcome(host, port, db), flush=True)
        await stop.wait()


def _why_not_listening(host: str, port: int, error: OSError | UnicodeError) -> str:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use: stop what listens there, or choose another with --port"
    known = isinstance(error, OSError) and error.errno in errno.errorcode
    reason = os.strerror(error.args[0]) if known else "no such host"
    return f"Cannot listen on {host}:{port}: {reason}"


def _welcome(host: str, port: int, db: Path) -> str:
    client = _client_command()
    near = DEFAULT_HOST if host in ("", "0.0.0.0") else "::1" if host == "::" else host
    flag = "" if (near, port) == (DEFAULT_HOST, DEFAULT_PORT) else f" --server {_join(near, port)}"
    return (
        f"samedeal is listening on http://{_join(host, port)}\n"
        f"Its data is in {db.absolute()}\n\n"
        f"Next, in another terminal:\n"
        f"  {client} play{flag}\n"
        f"That opens a room and shows how a rival joins it. Ctrl+C stops the server."
    )


def _join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _client_command() -> str:
    """How to type the client's name here: after `make run` it is not on the PATH."""
    sibling = Path(sys.argv[0]).absolute().with_name("samedeal")
    if shutil.which("samedeal") or not sibling.exists():
        return "samedeal"
    nearby = sibling.is_relative_to(Path.cwd()) and sibling.parent != Path.cwd()
    return shlex.quote(str(sibling.relative_to(Path.cwd()) if nearby else sibling))
