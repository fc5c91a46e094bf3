"""Messages between nodes, over NATS: batched, in order, and with any loss found out."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from typing import Protocol

import msgspec

from samedeal_server.cluster import messages
from samedeal_server.cluster.messages import Envelope, Message
from samedeal_server.cluster.nats_link import NatsLink
from samedeal_server.storage.engines.postgres import NO_EPOCH

log = logging.getLogger(__name__)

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
        self._link = NatsLink()
        self._nodes: dict[int, _OtherNode] = {}
        self._departed: set[int] = set()
        self._pump: asyncio.Task[None] | None = None

    @property
    def linked(self) -> bool:
        return self._link.connected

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
        urls = [url.strip() for url in self._url.split(",")]
        await self._link.open(urls, self.inbox, lambda data: self._receive(data, receiver))

    async def close(self) -> None:
        if self._pump:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._pump, 2)
        if self._url:
            await self._link.close()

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
            # If it is lost, the receiver will find its number missing.
            await self._link.publish(known.inbox, messages.encode(envelope))

    def _receive(self, data: bytes, receiver: Receiver) -> None:
        try:
            envelope = messages.decode_envelope(data)
            node = envelope.sender
            if envelope.receiver != self.epoch or node in self._departed or node == NO_EPOCH:
                return
            self.meet(node, envelope.inbox)
            known = self._nodes[node]
            if envelope.number <= known.received:
                return  # It was held up on a connection that the sender has since replaced.
            in_turn = envelope.number == known.received + 1
            known.received, known.heard = envelope.number, time.monotonic()
            if in_turn:
                for message in envelope.messages:
                    receiver.take(node, messages.decode_message(message))
            else:  # These messages may depend on the lost ones, so they count as lost too.
                self.send(node, messages.Missed())
                receiver.lost_messages_from(node)
        except Exception:
            log.exception("A message from another node could not be taken")
