"""Messages between nodes, over NATS: batched, in order, and with any loss found out."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from typing import Protocol

import msgspec
import nats
from nats.aio.client import Client
from nats.aio.msg import Msg

from samedeal_protocol.errors import SamedealError
from samedeal_server.cluster import messages
from samedeal_server.cluster.messages import Envelope, Message
from samedeal_server.storage.postgres import NO_EPOCH

log = logging.getLogger(__name__)

# The library logs a traceback for each failed try to connect.
logging.getLogger("nats").setLevel(logging.CRITICAL)

_FIRST_CONNECTION_S = 5
_GATHER_S = 0.004  # Between two rounds of envelopes. A lone message does not wait.
_SILENCE_S = 3
_ENVELOPE_BYTES = 256 * 1024  # NATS takes 1 MiB by default.


class Receiver(Protocol):
    def take(self, node: int, message: Message) -> None: ...

    def lost_messages_from(self, node: int) -> None: ...


class _OtherNode:
    def __init__(self, inbox: str) -> None:
        self.inbox = inbox
        self.met = self.heard = time.monotonic()
        self.sent = self.received = 0
        self.outbox: list[msgspec.Raw] | None = []  # None while there is no envelope to send.


class Transport:
    def __init__(self, url: str | None) -> None:
        """Without a URL the node is alone, and nothing is ever sent."""
        self.inbox = f"samedeal.{secrets.token_hex(12)}" if url else None
        self.epoch = NO_EPOCH
        self._url = url
        self._client = Client()
        self._nodes: dict[int, _OtherNode] = {}
        self._departed: set[int] = set()
        self._pump: asyncio.Task[None] | None = None

    @property
    def linked(self) -> bool:
        return self._client.is_connected

    @property
    def nodes(self) -> list[int]:
        return list(self._nodes)

    def reaches(self, node: int) -> bool:
        known = self._nodes.get(node)
        return known is not None and self.linked and time.monotonic() - known.heard < _SILENCE_S

    async def open(self, receiver: Receiver) -> None:
        """Connect, and from then on give the receiver whatever comes. Raises SamedealError."""
        if self._url is None or self.inbox is None:
            return
        errors: list[Exception] = []

        async def receive(received: Msg) -> None:
            self._receive(received.data, receiver)

        async def note(error: Exception) -> None:
            errors[:] = [error]

        try:
            async with asyncio.timeout(_FIRST_CONNECTION_S):
                await self._client.connect(
                    [url.strip() for url in self._url.split(",")],
                    error_cb=note,
                    name="samedeal",
                    max_reconnect_attempts=-1,
                    reconnect_time_wait=1,
                    ping_interval=1,
                    max_outstanding_pings=3,
                    pending_size=0,  # A message that cannot go now is lost, rather than late.
                )
                await self._client.subscribe(self.inbox, cb=receive)
                await self._client.flush()
        except (OSError, ValueError, nats.errors.Error) as error:
            cause = errors[0] if errors else error
            why = "nothing answers there" if isinstance(cause, OSError) else cause
            raise SamedealError(f"Cannot use NATS: {why}") from None

    async def close(self) -> None:
        with suppress(OSError, nats.errors.Error):
            async with asyncio.timeout(2):
                if self._pump:
                    await self._pump
                if self.linked:
                    await self._client.flush()
        if self._url:
            with suppress(OSError, AssertionError, nats.errors.Error):
                await asyncio.wait_for(self._client.close(), 2)

    def begin_as(self, epoch: int) -> None:
        self.epoch = epoch
        self._nodes.clear()

    def meet(self, node: int, inbox: str) -> None:
        if node not in self._nodes and node not in self._departed:
            self._nodes[node] = _OtherNode(inbox)

    def met_before(self, moment: float) -> list[int]:
        return [node for node, known in self._nodes.items() if known.met < moment]

    def part(self, node: int) -> None:
        self._nodes.pop(node, None)
        self._departed.add(node)

    def send(self, node: int, message: Message | None) -> None:
        """With no message, an empty envelope shows that this node is up and what it has sent."""
        if known := self._nodes.get(node):
            if known.outbox is None:
                known.outbox = []
            if message is not None:
                known.outbox.append(msgspec.Raw(messages.encode(message)))
            if self._pump is None:
                self._pump = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        try:
            while due := [
                (n, known) for n, known in self._nodes.items() if known.outbox is not None
            ]:
                for node, known in due:
                    await self._send_to(node, known)
                await asyncio.sleep(_GATHER_S)
        finally:
            self._pump = None

    async def _send_to(self, node: int, known: _OtherNode) -> None:
        outbox, known.outbox = known.outbox or [], None
        bundles: list[list[msgspec.Raw]] = [[]]
        size = 0
        for message in outbox:
            if size and size + len(message) > _ENVELOPE_BYTES:
                bundles.append([])
                size = 0
            bundles[-1].append(message)
            size += len(message)
        for bundle in bundles:
            known.sent += 1
            envelope = Envelope(self.epoch, self.inbox or "", node, known.sent, bundle)
            try:
                await self._client.publish(known.inbox, messages.encode(envelope))
            except nats.errors.MaxPayloadError:
                log.error("A message is over NATS's max_payload: raise that")
            except (OSError, nats.errors.Error):
                pass  # The receiver will find its number missing.

    def _receive(self, data: bytes, receiver: Receiver) -> None:
        try:
            envelope = messages.decode_envelope(data)
            node = envelope.sender
            if envelope.receiver != self.epoch or node in self._departed or node == NO_EPOCH:
                return
            self.meet(node, envelope.inbox)
            known = self._nodes[node]
            in_turn = envelope.number == known.received + 1
            known.received, known.heard = envelope.number, time.monotonic()
            if in_turn:
                for message in envelope.letters:
                    receiver.take(node, messages.decode_message(message))
            else:  # These messages may depend on the lost ones, so they count as lost too.
                self.send(node, messages.Missed())
                receiver.lost_messages_from(node)
        except Exception:
            log.exception("A message from another node could not be taken")
