"""Opens one socket to a server, and says how long to pause between tries."""

import logging
import random
from typing import Any

from websockets import Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from samedeal_client.address import Address
from samedeal_client.reachability import why_redirected, why_unreachable
from samedeal_protocol.codec import MSGPACK
from samedeal_protocol.errors import SamedealError

# The library's own back-off reaches 90 s, but a player is away after 30 s without a connection.
_FIRST_RETRY_S = 0.05
_LAST_RETRY_S = 2.0
_LONGEST_ASKED_WAIT_S = 10.0
_MAX_REPLY_BYTES = 64 * 1024 * 1024

_library_log = logging.getLogger("samedeal_client.link.library")
_library_log.setLevel(logging.CRITICAL)


class ConnectionFailed(SamedealError):
    """The server could not be reached, or not again in time, or the client was closed."""


def pause_s(tries: int, asked_ms: int | None) -> float:
    """After so many failed tries, and perhaps the server's request to wait."""
    backoff_s: float = min(_FIRST_RETRY_S * 2 ** min(tries, 10), _LAST_RETRY_S)
    asked_s = min((asked_ms or 0) / 1000, _LONGEST_ASKED_WAIT_S)
    return max(asked_s, backoff_s * random.uniform(0.5, 1))


async def dial(address: Address) -> ClientConnection:
    """Raises ConnectionFailed, with the reason."""
    # The library follows redirects, and its error tells only of the last place that it tried.
    tried: list[ClientConnection] = []

    class Noted(ClientConnection):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            tried.append(self)

    try:
        socket = await connect(
            address.socket_url,
            subprotocols=[Subprotocol(MSGPACK.subprotocol)],
            additional_headers=address.headers,
            compression=None,
            proxy=None if address.local else True,
            open_timeout=5,
            ping_interval=5,
            ping_timeout=10,
            close_timeout=1,
            max_size=_MAX_REPLY_BYTES,
            logger=_library_log,
            create_connection=Noted,
        )
    except (OSError, WebSocketException, ImportError, ValueError) as error:
        first = tried[0].response if tried else None
        locations = first.headers.get_all("Location") if first else []
        why = why_redirected(locations[0]) if locations else why_unreachable(error)
        raise ConnectionFailed(f"Cannot reach {address}: {why}") from error
    if socket.subprotocol != MSGPACK.subprotocol:
        await socket.close()
        raise ConnectionFailed(f"Cannot reach {address}: it is not a samedeal server")
    return socket
