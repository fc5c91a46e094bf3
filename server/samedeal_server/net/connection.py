"""One socket, on websockets' Sans-I/O layer. A move is taken with no task, queue or future."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from websockets import CloseCode, Request, Response, ServerProtocol, State, Subprotocol
from websockets import Frame as SocketFrame
from websockets.frames import BINARY, CONT, TEXT
from websockets.protocol import Event

from samedeal_protocol.codec import CODECS, JSON
from samedeal_protocol.errors import Refused
from samedeal_server.api.session import Session, Wait
from samedeal_server.net import routes
from samedeal_server.net.handshake import respond
from samedeal_server.net.outbox import Outbox
from samedeal_server.net.pages import Page
from samedeal_server.net.shortcut import Shortcut

if TYPE_CHECKING:
    from samedeal_server.net.listener import Listener

# The library logs each connection, and a traceback for each port scan.
_library_log = logging.getLogger(f"{__name__}.library")
_library_log.setLevel(logging.CRITICAL)

# The most input that one connection has parsed before the others get their turn.
_TURN_BYTES = 2048
_PACED_TURN_BYTES = 512
# While a request waits, parsing goes on so that pings are answered, up to this many frames.
_MOST_EVENTS = 64
_MOST_REQUEST_BYTES = 16 * 1024
_CLOSE_TIMEOUT_S = 2
_RESPONSE_TIMEOUT_S = 30


class _Protocol(ServerProtocol):
    def select_subprotocol(self, subprotocols: Sequence[Subprotocol]) -> Subprotocol | None:
        return next((name for name in subprotocols if name in CODECS), None)


class Connection(asyncio.Protocol):
    __slots__ = (
        *("_address", "_busy", "_deadline", "_events", "_host", "_input", "_listener"),
        *("_outbox", "_parts", "_protocol", "_request_bytes", "_session", "_shortcut"),
        *("_transport", "silent"),
    )

    def __init__(self, listener: "Listener") -> None:
        self.silent = 0  # Rounds of keepalive since it last sent anything.
        self._listener = listener
        self._protocol = _Protocol(max_size=listener.limits.frame_bytes, logger=_library_log)
        self._shortcut = Shortcut()
        self._session: Session | None = None
        self._address: str | None = None
        self._request_bytes: int | None = 0  # None once the HTTP request is whole.
        self._input = b""  # Not yet parsed. Reading is paused while there is any.
        self._events: list[Event] = []  # Parsed, and not yet taken.
        self._parts: list[SocketFrame] | None = None  # Of a message in fragments.
        self._busy = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._host: str = (transport.get_extra_info("peername") or ("",))[0]
        self._outbox = Outbox(self._listener.flusher, self._transport, self.evict)
        self._listener.add(self)
        self._cut_off_after(self._listener.limits.handshake_s, "handshake")
        self._enter(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.remove(self)
        self._cut_off_after(None)
        if self._address is not None:
            self._listener.handshake.leave(self._address)
        self._outbox.open, self._input = False, b""
        self._listener.flusher.forget(self._outbox)
        # Without these cycles its memory is freed now, and not by some later collection.
        self._outbox.evict = lambda reason: None
        self._protocol.parser.close()
        self._protocol.parser_exc = None
        self._take_events()  # Requests that came before it closed still count.

    def data_received(self, data: bytes) -> None:
        self.silent = 0
        session = self._session
        behind = self._busy or self._input or self._events or self._parts or not self._outbox.open
        if session and not behind and (message := self._shortcut.read(data)) is not None:
            if wait := session.receive(message):
                self._wait_for(wait)
        elif self._input or len(data) > _TURN_BYTES or len(self._events) > _MOST_EVENTS:
            self._input += data
            self._transport.pause_reading()
            self._take_events()
        else:
            self._parse(data)

    def evict(self, reason: str) -> None:
        if reason == "outbox":  # A clean close would wait on a client that has stopped reading.
            self._abort(reason)
        elif self._outbox.open:
            self._listener.meters.evictions[reason] += 1
            self.close(CloseCode.POLICY_VIOLATION, f"Closed for {reason}")

    def close(self, code: CloseCode, reason: str) -> None:
        """What it has sent and the server has not yet taken is dropped."""
        self._events.clear()
        if self._outbox.open:
            self._protocol.send_close(code, reason)
            self._send_control()
            self._end_session()
        else:
            self._transport.abort()

    def keep_alive(self) -> None:
        """One round. It pings after a silent one, and gives up after three."""
        self.silent += 1
        if self._outbox.open and not self._input and self.silent > 3:
            self._abort("silence")
        elif self._outbox.open and self.silent > 1:
            self._protocol.send_ping(b"")
            self._send_control()

    def _parse(self, data: bytes) -> None:
        protocol = self._protocol
        if self._request_bytes is not None:
            self._request_bytes += len(data)
            if self._request_bytes > _MOST_REQUEST_BYTES:
                self._respond(routes.refusal(Refused("bad_request", "That request is too long")))
        protocol.receive_data(data)
        self._events += (events := protocol.events_received())
        self._shortcut.note_parsed(data, events)
        if self._request_bytes is not None and protocol.writes == [b""]:
            # The library would hang up without a word, which a proxy reports as our failure.
            refused = Refused("bad_request", "Only a plain HTTP GET, with no body, is served here")
            protocol.writes.insert(0, respond(routes.refusal(refused)).serialize())
        if protocol.writes:
            self._send_control()
        self._take_events()

    def _take_events(self) -> None:
        """In order, until one has to wait. Then the next slice of input, after the others' turn."""
        while self._events and not self._busy:
            if wait := self._take(self._events.pop(0)):
                self._wait_for(wait)
        if self._input and not self._busy:
            self._wait_for(self._parse_more())
        elif not self._outbox.open and not self._busy:
            self._end_session()

    async def _parse_more(self) -> None:
        protocol = self._protocol
        if self._transport.is_closing() or protocol.close_sent or protocol.eof_sent:
            self._input = b""  # It was told to go. Reading stays paused until it is cut off.
            return
        session = self._session
        pace_s = session.pace_s() if session else 0
        size = _PACED_TURN_BYTES if pace_s else _TURN_BYTES
        data, self._input = self._input[:size], self._input[size:]
        if not self._input:
            self._transport.resume_reading()
        earlier = len(self._events)
        self._parse(data)
        if session and pace_s:
            await asyncio.sleep(session.rest_s(pace_s * (len(self._events) - earlier)))

    def _take(self, event: Event) -> Wait | None:
        session = self._session
        if session is None or not isinstance(event, SocketFrame):
            return self._greet(event) if isinstance(event, Request) else None
        opcode, data = event.opcode, bytes(event.data)
        if opcode not in (BINARY, TEXT) or not event.fin:
            session.count_frame()  # Pings and fragments can be a flood too.
            if opcode not in (BINARY, TEXT, CONT):
                return None
            parts = self._parts = self._parts or []
            if data or not parts:
                parts.append(event)
            if not event.fin:
                return None
            opcode, data, self._parts = parts[0].opcode, b"".join(p.data for p in parts), None
        try:
            return session.receive(data.decode() if opcode is TEXT else data)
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
        self._listener.run(then_go_on(), wait)

    async def _greet(self, request: Request) -> None:
        protocol, listener = self._protocol, self._listener
        self._request_bytes = None
        self._enter(request)
        if self._address is None or self._transport.is_closing():
            return
        self._transport.pause_reading()  # Or a client that closed its half would get no answer.
        response = await listener.handshake.answer(request, self._host, self._address)
        if self._transport.is_closing() or protocol.eof_sent:
            return
        if not self._input:
            self._transport.resume_reading()
        self._send_response(response or protocol.accept(request))
        if protocol.state is State.OPEN:
            self._cut_off_after(None)
            codec = CODECS.get(protocol.subprotocol or "", JSON)
            self._outbox.open = True
            self._session = Session(listener.services, self._outbox, codec, self._address)
            # The library's parser holds on to the request for as long as the connection lasts.
            request.headers.clear()

    def _enter(self, request: Request | None) -> None:
        handshake = self._listener.handshake
        if self._address is None and (address := handshake.address_of(self._host, request)):
            try:
                handshake.enter(address)
                self._address = address
            except Refused as refused:
                self._listener.meters.evictions["connections"] += 1
                self._respond(routes.refusal(refused))

    def _respond(self, page: Page) -> None:
        self._request_bytes = None
        if not self._protocol.eof_sent:
            self._send_response(respond(page))

    def _send_response(self, response: Response) -> None:
        self._protocol.send_response(response)
        self._send_control(_RESPONSE_TIMEOUT_S if len(response.body) > 4096 else _CLOSE_TIMEOUT_S)

    def _send_control(self, patience_s: float = _CLOSE_TIMEOUT_S) -> None:
        """What the library itself has to say: a response, a pong or a close."""
        protocol, transport = self._protocol, self._transport
        writes = protocol.data_to_send()
        self._outbox.flush()
        self._outbox.send(b"".join(writes))
        if (
            protocol.close_expected()
            and not transport.is_closing()
            and (self._outbox.open or b"" in writes)
        ):
            closed = protocol.close_sent
            if self._outbox.open and closed and closed.code == CloseCode.MESSAGE_TOO_BIG:
                self._listener.meters.evictions["oversize"] += 1
            self._outbox.open = False
            self._cut_off_after(patience_s)
            if b"" in writes:
                with suppress(OSError):
                    transport.write_eof()

    def _end_session(self) -> None:
        if session := self._session:
            self._session = None
            # Later, since this can be reached from the middle of a delivery.
            asyncio.get_running_loop().call_soon(session.close)

    def _cut_off_after(self, seconds: float | None, reason: str | None = None) -> None:
        if self._deadline:
            self._deadline.cancel()
        loop = asyncio.get_running_loop()
        self._deadline = None if seconds is None else loop.call_later(seconds, self._abort, reason)

    def _abort(self, reason: str | None) -> None:
        if reason:
            self._listener.meters.evictions[reason] += 1
        self._events.clear()
        self._outbox.open = False
        self._transport.abort()
