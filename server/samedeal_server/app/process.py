"""A server as a process: it starts, says how to play, and stops on a signal."""

import asyncio
import errno
import gc
import logging
import os
import shlex
import shutil
import signal
import sys
import threading
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from samedeal_protocol.errors import SamedealError
from samedeal_server.app.assembly import run_server
from samedeal_server.app.local_network import invitation
from samedeal_server.base.clock import SystemClock
from samedeal_server.base.meters import Meters
from samedeal_server.base.settings import Settings
from samedeal_server.storage.engines.database import Database
from samedeal_server.storage.engines.opening import describe, open_database
from samedeal_server.storage.engines.site import Site, choose, read_site
from samedeal_server.storage.store import Store

log = logging.getLogger(__name__)

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765

_ONLY_EMOTES = "Its chat has only emotes, until it is started with --chat-text."
_FOR_MEMBERS = (
    "It is for members only, until it is started with --no-members-only.\n"
    "To let the first in: samedeal-server invite"
)


@dataclass(frozen=True)
class Launch:
    host: str
    port: int
    db: Path | str
    settings: Settings
    metrics: tuple[str, int] | None = None
    tethered: bool = False  # It stops when its standard input closes.
    lan_hosts: tuple[str, ...] = ()
    # With None for one of these, the stored choice holds.
    members_only: bool | None = None
    chat_text: bool | None = None
    blocked_names: tuple[str, ...] | None = None


def serve(launch: Launch) -> None:
    """Run until SIGINT or SIGTERM. Raises SamedealError if the server cannot start."""
    if sys.platform == "win32":
        asyncio.run(_serve(launch))
    else:
        import uvloop

        allow_many_files()
        uvloop.run(_serve(launch))


def allow_many_files() -> None:
    """Each connection is a file, and the usual soft limit is 1,024, or 256 on macOS."""
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, but refuses anything over a maximum of the kernel's.
    wanted = 2**20 if most == resource.RLIM_INFINITY else most
    while allowed != resource.RLIM_INFINITY and wanted > allowed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            return
        except (ValueError, OSError):
            wanted = wanted * 3 // 4


async def _serve(launch: Launch) -> None:
    stop = _stop_signal(tethered=launch.tethered)
    while not stop.is_set():
        port = await _serve_once(launch, stop)
        launch = replace(launch, port=port, members_only=None, chat_text=None, blocked_names=None)


async def _serve_once(launch: Launch, stop: asyncio.Event) -> int:
    """Serve until the stop, or until another node restricts the site. Returns the port."""
    gc.disable()
    async with AsyncExitStack() as stack:

        async def bind(host: str, port: int, listening: AbstractAsyncContextManager[int]) -> int:
            try:
                return await stack.enter_async_context(listening)
            except (OSError, UnicodeError) as error:
                raise SamedealError(_why_not_listening(host, port, error)) from error

        db = await open_database(launch.db, serving=True)
        stack.push_async_callback(db.close)
        site = await choose(
            db,
            members_only=launch.members_only,
            chat_text=launch.chat_text,
            blocked_names=launch.blocked_names,
        )
        settings = replace(launch.settings, **site._asdict())
        meters = Meters()
        if launch.metrics:
            from samedeal_server.app.metrics import Metrics  # Its library is slow to import.

            metrics = Metrics()
            meters = metrics.meters
        server = await stack.enter_async_context(
            run_server(Store(db), SystemClock(), settings, meters)
        )
        # Races are long-lived and hold no cycles. Walking many at once stalls every reply, so those
        # just read back are left out, young collections are kept short, and full ones rare.
        gc.freeze()
        gc.set_threshold(25_000, 1, 60)
        gc.enable()
        if launch.metrics:
            port = await bind(*launch.metrics, metrics.publish(server, *launch.metrics))
            log.info("Metrics are at http://%s/metrics", _join(launch.metrics[0], port))
        port = await bind(launch.host, launch.port, server.listen(launch.host, launch.port))
        print(_welcome(launch.host, port, launch.db), flush=True)
        if links := [f"http://{host}:{port}{settings.prefix}/" for host in launch.lan_hosts]:
            sys.stdout.buffer.write(f"\n{invitation(links)}".encode())
        if settings.members_only:
            sys.stdout.buffer.write(f"\n{_FOR_MEMBERS}\n".encode())
        if not settings.chat_text:
            sys.stdout.buffer.write(f"\n{_ONLY_EMOTES}\n".encode())
        sys.stdout.flush()
        closed = asyncio.Event()
        if not isinstance(launch.db, Path):
            check = partial(_check_site, db, site, closed)
            follow = partial(server.core.signals.keep_up, "site", check)
            server.core.tasks.start("server", "Following the site", follow)
        await _first_of(stop, closed)
    return port


async def _check_site(db: Database, ours: Site, closed: asyncio.Event) -> None:
    """One node without a restriction would let strangers, or their text, into the whole site."""
    site = await read_site(db)
    if (site.members_only and not ours.members_only) or (ours.chat_text and not site.chat_text):
        log.info("Another node has restricted the site, so this one starts again")
        closed.set()


async def _first_of(*events: asyncio.Event) -> None:
    waits = [asyncio.create_task(event.wait()) for event in events]
    _, others = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    for other in others:
        other.cancel()


def _stop_signal(*, tethered: bool) -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows raises KeyboardInterrupt instead.
            loop.add_signal_handler(number, stop.set)

    def wait_for_parent() -> None:
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(stop.set)

    if tethered:
        threading.Thread(target=wait_for_parent, daemon=True).start()
    return stop


def _why_not_listening(host: str, port: int, error: OSError | UnicodeError) -> str:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use: stop what listens there, or choose another port"
    known = isinstance(error, OSError) and error.errno in errno.errorcode
    reason = os.strerror(error.args[0]) if known else "no such host"
    return f"Cannot listen on {_join(host, port)}: {reason}"


def _welcome(host: str, port: int, db: Path | str) -> str:
    client = _client_command()
    near = DEFAULT_HOST if host in ("", "0.0.0.0") else "::1" if host == "::" else host
    flag = "" if (near, port) == (DEFAULT_HOST, DEFAULT_PORT) else f" --server {_join(near, port)}"
    return (
        f"samedeal is listening on http://{_join(host, port)}\n"
        f"Its data is in {describe(db)}\n\n"
        f"Next, open http://{_join(near, port)} in a browser. Or, in another terminal:\n"
        f"  {client} play{flag}\n"
        f"That opens a room and shows how a rival joins it. Add --bot to race at once.\n"
        f"Ctrl+C stops the server."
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
