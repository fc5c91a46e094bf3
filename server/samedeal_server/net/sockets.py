"""The listening socket: WebSocket connections become sessions, and other requests go to routes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from websockets import ConnectionClosed, Headers, Request, Response, Subprotocol
from websockets.asyncio.server import ServerConnection, broadcast, serve

from samedeal_protocol.codec import CODECS, JSON, Frame
from samedeal_server.limits import Limits
from samedeal_server.net import pages, routes
from samedeal_server.session import Services, Session

log = logging.getLogger(__name__)

# The library logs a traceback for each port scan and broken handshake.
_library_log = logging.getLogger(f"{__name__}.library")
_library_log.setLevel(logging.CRITICAL)

_CLOSE_TIMEOUT_S = 2


class _SocketWire:
    def __init__(self, socket: ServerConnection, outbox_bytes: int) -> None:
        self._socket = socket
        self._outbox_bytes = outbox_bytes

    def write(self, frame: Frame) -> None:
        transport = self._socket.transport
        if transport.is_closing():
            return
        # Keepalive does not drop a client that has stopped reading, and close() would wait on it.
        if transport.get_write_buffer_size() > self._outbox_bytes:
            transport.abort()
        else:
            broadcast((self._socket,), frame)


@asynccontextmanager
async def listen(services: Services, limits: Limits, host: str, port: int) -> AsyncIterator[int]:
    """Serve until the block ends. Yields the port. Raises OSError if it cannot be bound."""

    async def converse(socket: ServerConnection) -> None:
        codec = CODECS.get(socket.subprotocol or "", JSON)
        session = Session(services, _SocketWire(socket, limits.outbox_bytes), codec)
        try:
            with suppress(ConnectionClosed):
                async for frame in socket:
                    await session.receive(frame)
        except Exception:
            log.exception("A connection failed")
            raise
        finally:
            session.close()

    async def answer_http(_: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if request.method not in ("GET", "HEAD"):
            page = pages.text("Only GET is served here\n", HTTPStatus.METHOD_NOT_ALLOWED)
        elif path == "/ws":
            return None
        else:
            try:
                page = await routes.get(services, path)
            except Exception:
                log.exception("An HTTP request failed")
                raise
        return _response(page, request)

    server = await serve(
        converse,
        host,
        port,
        process_request=answer_http,
        select_subprotocol=_choose_subprotocol,
        compression=None,  # It would triple the memory of each connection.
        max_size=limits.frame_bytes,
        close_timeout=_CLOSE_TIMEOUT_S,
        server_header="samedeal",
        logger=_library_log,
        backlog=1024,
    )
    try:
        yield next(iter(server.sockets)).getsockname()[1]
    finally:
        connections = server.connections.copy()
        server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), _CLOSE_TIMEOUT_S)
        for connection in connections:
            connection.transport.abort()
        await server.wait_closed()


def _choose_subprotocol(_: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in CODECS), None)


def _response(page: pages.Page, request: Request) -> Response:
    fresh = page.etag in request.headers.get_all("If-None-Match")
    status = HTTPStatus.NOT_MODIFIED if fresh else page.status
    body = b"" if fresh or request.method == "HEAD" else page.body
    return Response(status, status.phrase, Headers(page.headers()), body)
