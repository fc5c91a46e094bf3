"""A connection to NATS that always comes back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import nats
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from samedeal_protocol.errors import SamedealError

log = logging.getLogger(__name__)

# The library logs a traceback for each failed try to connect.
logging.getLogger("nats").setLevel(logging.CRITICAL)

_FAILURES = (OSError, ValueError, nats.errors.Error)
_FIRST_CONNECTION_S = 5
PING_S = 1
CHECK_S = 0.5
_CLOSING_S = 2


class NatsLink:
    """The library reconnects by itself, but first waits until the old socket has sent all it holds.

    A server that has gone silent never takes that. So a client that is stuck there is replaced, as
    is one that has given up.
    """

    def __init__(self) -> None:
        self._client = Client()
        self._subscription: Subscription | None = None
        self._left_old_socket = asyncio.Event()
        self._watching: asyncio.Task[None] | None = None
        self._last_error: Exception | None = None

    @property
    def connected(self) -> bool:
        return self._client.is_connected

    async def open(self, urls: list[str], subject: str, take: Callable[[bytes], None]) -> None:
        """From now on, `take` is given what is sent to the subject. Raises SamedealError."""

        async def receive(message: Msg) -> None:
            take(message.data)

        try:
            async with asyncio.timeout(_FIRST_CONNECTION_S):
                await self._connect(urls, subject, receive)
        except _FAILURES as error:
            cause = self._last_error or error
            why = "nothing answers there" if isinstance(cause, OSError) else cause
            raise SamedealError(f"Cannot use NATS: {why}") from None
        self._watching = asyncio.create_task(self._watch(urls, subject, receive))

    async def publish(self, subject: str, data: bytes) -> None:
        """A message that cannot go now is lost, rather than late."""
        try:
            await self._client.publish(subject, data)
        except nats.errors.MaxPayloadError:
            log.error("A message is over NATS's max_payload: raise that")
        except (OSError, nats.errors.Error):
            pass

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()
            await asyncio.wait([self._watching])
        if self.connected:
            with suppress(*_FAILURES):
                await self._client.flush(_CLOSING_S)
        await self._discard()

    async def _connect(
        self, urls: list[str], subject: str, receive: Callable[[Msg], Awaitable[None]]
    ) -> None:
        client, left_old_socket = self._client, self._left_old_socket = Client(), asyncio.Event()

        async def on_error(error: Exception) -> None:
            self._last_error = error

        async def on_disconnected() -> None:
            left_old_socket.set()

        async def on_reconnected() -> None:
            left_old_socket.clear()

        await client.connect(
            urls,
            error_cb=on_error,
            disconnected_cb=on_disconnected,
            reconnected_cb=on_reconnected,
            name="samedeal",
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            ping_interval=PING_S,
            max_outstanding_pings=3,
            pending_size=0,
        )
        self._subscription = await client.subscribe(subject, cb=receive)
        await client.flush()
        left_old_socket.clear()  # Each server that failed on the way has set it.

    async def _watch(
        self, urls: list[str], subject: str, receive: Callable[[Msg], Awaitable[None]]
    ) -> None:
        was_stuck = False
        while True:
            await asyncio.sleep(CHECK_S)
            old = self._client
            stuck = not old.is_connected and not (
                old.is_reconnecting and self._left_old_socket.is_set()
            )
            if stuck and was_stuck:
                log.warning("The connection to NATS is stuck, so a new one is made")
                learned = [url.geturl() for url in old.discovered_servers]
                await self._discard(CHECK_S)
                try:
                    await self._connect([*urls, *learned], subject, receive)
                except _FAILURES:
                    await self._discard()
            was_stuck = stuck and not was_stuck

    async def _discard(self, patience_s: float = _CLOSING_S) -> None:
        """It uses a task, because closing a stuck client can hang, fail or cancel its caller."""
        client, subscription, self._subscription = self._client, self._subscription, None
        if subscription and not client.is_connected:
            with suppress(*_FAILURES):
                await subscription.unsubscribe()  # A closing that hangs would leave its task.
        closing = asyncio.create_task(asyncio.wait_for(client.close(), patience_s))
        await asyncio.gather(closing, return_exceptions=True)
