"""One socket, on websockets' Sans-I/O layer. A move is taken with no task, queue or future."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from websockets import CloseCode, Opcode, Request, Response, ServerProtocol, State, Subprotocol
from websockets import Frame as SocketFrame
from websockets.protocol import SEND_EOF

from samedeal_protocol.codec import CODECS, JSON
from samedeal_protocol.errors import Refused
from samedeal_server.api.pacing import FULL_TURN, Pacing
from samedeal_server.api.session import Session, Wait
from samedeal_server.base.limits import Limits
from samedeal_server.base.meters import Meters
from samedeal_server.delivery.peers import Peer
from samedeal_server.net import routes
from samedeal_server.net.handshake import Handshake, respond
from samedeal_server.net.outbox import Flusher, Outbox
from samedeal_server.net.pages import Page
from samedeal_server.net.registry import Registry
from samedeal_server.net.shortcut import Event, Shortcut

# The library logs each connection, and a traceback for each port scan.
_library_log = logging.getLogger(f"{__name__}.library")
_library_log.setLevel(logging.CRITICAL)

# While a request waits, parsing goes on so that pings are answered, up to this many frames.
_MOST_EVENTS = 64
_MOST_REQUEST_BYTES = 16 * 1024
_CLOSE_TIMEOUT_S = 2
_RESPONSE_TIMEOUT_S = 30
_FIRST_PARTS = (Opcode.BINARY, Opcode.TEXT)  # A message begins with a frame of one of these kinds.


class Shared(NamedTuple):
    """What every connection uses. They hold it in one piece, as there are thousands of them."""

    open_session: Callable[[Peer], Session]
    handshake: Handshake
    pacing: Pacing
    flusher: Flusher
    registry: Registry
    limits: Limits
    meters: Meters


class Connection(asyncio.Protocol):
    __slots__ = (
        "_address",
        "_busy",
        "_deadline",
        "_events",
        "_host",
        "_input",
        "_outbox",
        "_parts",
        "_protocol",
        "_request_bytes",
        "_session",
        "_shared",
        "_shortcut",
        "_transport",
        "silent",
    )

    def __init__(self, shared: Shared) -> None:
        self.silent = 0  # Rounds of keepalive since it last sent anything.
        self._shared = shared
        self._protocol = ServerProtocol(
            select_subprotocol=_select_codec,
            max_size=shared.limits.frame_bytes,
            logger=_library_log,
        )
        self._shortcut = Shortcut()
        self._session: Session | None = None
        self._address: str | None = None
        self._request_bytes: int | None = 0  # None once the HTTP request is whole.
        self._input = b""  # What has yet to be parsed. Reading is paused while there is any.
        self._events: list[Event] = []  # What has been parsed and has yet to be taken.
        self._parts: list[SocketFrame] | None = None  # The fragments of an unfinished message.
        self._busy = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._host: str = (transport.get_extra_info("peername") or ("",))[0]
        self._outbox = Outbox(self._shared.flusher, self._transport, self.evict)
        self._shared.registry.add(self)
        self._cut_off_after(self._shared.limits.handshake_s, "handshake")
        self._enter(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._shared.registry.remove(self)
        self._cut_off_after(None)
        if self._address is not None:
            self._shared.handshake.leave(self._address)
        self._input = b""
        self._outbox.close()
        # The library's object is in a cycle with its parser. Emptying it frees the memory now, and
        # not at some later garbage collection. Nothing uses it once the socket has gone.
        vars(self._protocol).clear()
        self._take_events()  # Requests that came before it closed still count.

    def data_received(self, data: bytes) -> None:
        self.silent = 0
        session = self._session
        behind = self._busy or self._input or self._events or self._parts or not self._outbox.open
        if session and not behind and (message := self._shortcut.read(data)) is not None:
            if wait := session.receive(message):
                self._wait_for(wait)
        elif self._input or len(data) > FULL_TURN.size or len(self._events) > _MOST_EVENTS:
            self._input += data
            self._transport.pause_reading()
            self._take_events()
        else:
            self._parse(data)

    def evict(self, reason: str) -> None:
        if reason == "outbox":  # A clean close would wait on a client that has stopped reading.
            self._abort(reason)
        elif self._outbox.open:
            self._shared.meters.evictions[reason] += 1
            self.close(CloseCode.POLICY_VIOLATION, f"Closed for {reason}")

    def close(self, code: CloseCode, reason: str) -> None:
        """Requests that the client has sent and the server has not yet taken are dropped."""
        self._events.clear()
        if self._outbox.open and self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._send_control(self._protocol.data_to_send())
            self._end_session()
        else:
            self._transport.abort()

    def keep_alive(self) -> None:
        """Do one round of keepalive: ping after a silent round, and give up after three."""
        self.silent += 1
        if self._outbox.open and not self._input and self.silent > 3:
            self._abort("silence")
        elif self._outbox.open and self.silent > 1:
            self._protocol.send_ping(b"")
            self._send_control(self._protocol.data_to_send())

    @property
    def _ending(self) -> bool:
        return self._transport.is_closing() or self._protocol.close_expected()

    def _parse(self, data: bytes) -> None:
        protocol = self._protocol
        if self._request_bytes is not None:
            self._request_bytes += len(data)
            if self._request_bytes > _MOST_REQUEST_BYTES:
                self._respond(routes.refusal(Refused("bad_request", "That request is too long")))
        protocol.receive_data(data)
        self._events += (events := protocol.events_received())
        self._shortcut.note_parsed(data, events)
        writes = protocol.data_to_send()
        if self._request_bytes is not None and writes == [SEND_EOF]:
            # The library would hang up without a word, which a proxy reports as our failure.
            refused = Refused("bad_request", "Only a plain HTTP GET, with no body, is served here")
            writes.insert(0, respond(routes.refusal(refused)).serialize())
        if writes:
            self._send_control(writes)
        self._take_events()

    def _take_events(self) -> None:
        """Take events until one has to wait. More input is parsed after the others' turn."""
        while self._events and not self._busy:
            if wait := self._take(self._events.pop(0)):
                self._wait_for(wait)
        if self._input and not self._busy:
            self._wait_for(self._parse_more())
        elif not self._outbox.open and not self._busy:
            self._end_session()

    async def _parse_more(self) -> None:
        if self._ending:
            self._input = b""  # Reading stays paused until the connection is cut off.
            return
        session, pacing = self._session, self._shared.pacing
        turn = pacing.next_turn(session.peer) if session else FULL_TURN
        data, self._input = self._input[: turn.size], self._input[turn.size :]
        if not self._input:
            self._transport.resume_reading()
        earlier = len(self._events)
        self._parse(data)
        if session and turn.frame_s:
            await asyncio.sleep(pacing.rest_s(session.peer, turn, len(self._events) - earlier))

    def _take(self, event: Event) -> Wait | None:
        session = self._session
        if session is None or not isinstance(event, SocketFrame):
            return self._greet(event) if isinstance(event, Request) else None
        opcode, data = event.opcode, bytes(event.data)
        if opcode not in _FIRST_PARTS or not event.fin:
            self._shared.pacing.count_frame(session.peer)  # Pings and fragments can flood too.
            if opcode is Opcode.PONG:
                session.receive_pong(data)
            if opcode not in (*_FIRST_PARTS, Opcode.CONT):
                return None
            parts = self._parts = self._parts or []
            if data or not parts:
                parts.append(event)
            if not event.fin:
                return None
            opcode, data, self._parts = parts[0].opcode, b"".join(p.data for p in parts), None
        try:
            return session.receive(data.decode() if opcode is Opcode.TEXT else data)
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA, "A text frame must be UTF-8")
            return None

    def _wait_for(self, wait: Wait) -> None:
        async def then_go_on() -> None:
            try:
                await wait
            finally:
                self._busy = False
            self._take_events()

        self._busy = True
        self._shared.registry.run(then_go_on(), wait)

    async def _greet(self, request: Request) -> None:
        self._request_bytes = None
        if self._transport.is_closing():
            return
        self._enter(request)
        if self._address is None:
            return
        # If reading went on, a client that has closed its half of the socket would get no answer.
        self._transport.pause_reading()
        kind = "WebSocket" if "Upgrade" in request.headers else "HTTP"
        end_turn = await self._shared.pacing.admission.enter(kind, self._address)
        try:
            response = await self._shared.handshake.answer(request, self._host, self._address)
        finally:
            # If it ended at once, an answer that needs no wait would never make a line.
            asyncio.get_running_loop().call_soon(end_turn)
        if self._ending:
            return
        if not self._input:
            self._transport.resume_reading()
        response = response or self._protocol.accept(request)
        self._send_response(response)
        if self._protocol.state is State.OPEN:
            self._cut_off_after(None)
            codec = CODECS.get(response.headers.get("Sec-WebSocket-Protocol", ""), JSON)
            self._outbox.open = True
            site = self._shared.handshake.site_of(request, self._host)
            self._session = self._shared.open_session(
                Peer(self._outbox, codec, self._address, site)
            )
            # The library's parser holds on to the request for as long as the connection lasts.
            request.headers.clear()

    def _enter(self, request: Request | None) -> None:
        handshake = self._shared.handshake
        if self._address is None and (address := handshake.address_of(self._host, request)):
            try:
                handshake.enter(address)
                self._address = address
            except Refused as refused:
                self._shared.meters.evictions["connections"] += 1
                self._respond(routes.refusal(refused))

    def _respond(self, page: Page) -> None:
        self._request_bytes = None
        if not self._protocol.close_expected():
            self._send_response(respond(page))

    def _send_response(self, response: Response) -> None:
        self._protocol.send_response(response)
        patience_s = _RESPONSE_TIMEOUT_S if len(response.body) > 4096 else _CLOSE_TIMEOUT_S
        self._send_control(self._protocol.data_to_send(), patience_s)

    def _send_control(self, writes: list[bytes], patience_s: float = _CLOSE_TIMEOUT_S) -> None:
        """Send what the library itself has to say: a response, a ping, a pong or a close."""
        self._outbox.flush()
        self._outbox.send(b"".join(writes))
        if self._transport.is_closing() or not self._protocol.close_expected():
            return
        if self._outbox.open and any(map(_closes_as_too_big, writes)):
            self._shared.meters.evictions["oversize"] += 1
        if self._outbox.open or SEND_EOF in writes:
            self._outbox.open = False
            self._cut_off_after(patience_s)
        if SEND_EOF in writes:
            with suppress(OSError):
                self._transport.write_eof()

    def _end_session(self) -> None:
        if session := self._session:
            self._session = None
            # It is closed later, because this can be reached from the middle of a delivery.
            asyncio.get_running_loop().call_soon(session.close)

    def _cut_off_after(self, seconds: float | None, reason: str | None = None) -> None:
        if self._deadline:
            self._deadline.cancel()
        loop = asyncio.get_running_loop()
        self._deadline = None if seconds is None else loop.call_later(seconds, self._abort, reason)

    def _abort(self, reason: str | None) -> None:
        if reason:
            self._shared.meters.evictions[reason] += 1
        self._events.clear()
        self._outbox.open = False
        self._transport.abort()


def _select_codec(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in CODECS), None)


def _closes_as_too_big(frame: bytes) -> bool:
    """A close frame has two bytes of header, and then two that give its code."""
    is_close = frame[:1] == bytes([0x80 | Opcode.CLOSE])
    return is_close and int.from_bytes(frame[2:4]) == CloseCode.MESSAGE_TOO_BIG
