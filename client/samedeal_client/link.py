"""One logical connection over any number of sockets: it reconnects, and resends in order."""

import asyncio
import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.server import broadcast  # A send that does not wait, for clients too.

from samedeal_client.address import Address
from samedeal_client.changes import Changes
from samedeal_client.dialling import ConnectionFailed, dial, pause_s
from samedeal_client.stall import StallTimer
from samedeal_protocol.codec import MSGPACK, Answered, Frame, read_body
from samedeal_protocol.errors import Refused, SamedealError
from samedeal_protocol.messages.base import BaseRequest, Reply
from samedeal_protocol.messages.unions import Event

_BRIEF_WAIT_MS = 500
# No server takes a smaller frame than this, and one that is too large would be resent for ever.
_MAX_REQUEST_BYTES = 2048


@dataclass
class _Call:
    frame: Frame
    reply_type: type[Any]
    future: asyncio.Future[Any]
    settle: Callable[[Any], None] | None
    resend: bool
    once: bool = False  # Its caller hears of any refusal, and of a lost connection.


class Link:
    def __init__(
        self,
        address: Address,
        patience_s: float | None,
        on_event: Callable[[Event], None],
        on_reconnect: Callable[[], None],
    ) -> None:
        """Whatever `on_reconnect` sends goes out ahead of the requests that are resent."""
        self.address = address
        self.shared_address = address  # Where others reach the server.
        self.changes = Changes()
        self.stall = StallTimer(self.changes.announce)
        self._patience_s = patience_s
        self._on_event = on_event
        self._on_reconnect = on_reconnect
        self._ids = itertools.count(1)
        self._calls: dict[int, _Call] = {}
        self._socket: ClientConnection | None = None
        self._task: asyncio.Task[None] | None = None
        # Since when, and how often, tries have failed. A kept request that is answered resets it.
        self._trouble: tuple[float, int] | None = None

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def open(self) -> None:
        """Connect, with one try, so that a wrong address fails at once."""
        self._socket = await dial(self.address)
        self._task = asyncio.create_task(self._run(self._socket))

    async def close(self) -> None:
        socket = self._socket
        self.fail(ConnectionFailed("The client is closed"))
        if self._task:
            await asyncio.wait([self._task])
        if socket:
            await socket.close()

    def fail(self, failure: SamedealError) -> None:
        """Give up for good, and raise this in everything that waits."""
        self._socket = None
        self.stall.answered(more_awaited=False)
        calls, self._calls = self._calls, {}
        for call in calls.values():
            if not call.future.done():
                call.future.set_exception(failure)
        if self._task and not self.changes.failure:
            self._task.cancel()
        self.changes.fail(failure)

    def send(
        self,
        request: BaseRequest[Reply],
        settle: Callable[[Reply | Refused], None] | None = None,
        *,
        resend: bool = True,
        once: bool = False,
    ) -> asyncio.Future[Reply]:
        """Send now, or on reconnecting. Cancelling the future does not withdraw the request.

        `settle` gets the reply in its place among the events, before the future's task wakes.
        With `once`, a request that must not be repeated goes out now or never.
        """
        if self.changes.failure:
            raise self.changes.failure
        if self._task is None:
            raise ConnectionFailed("The client is not open: use it in `async with`")
        if once and not self._socket:
            raise ConnectionFailed("The connection is down, so that was not sent")
        id = next(self._ids)
        frame = _encoded(id, request)
        future: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        future.add_done_callback(lambda f: f.cancelled() or f.exception())  # Awaiting is optional.
        self._calls[id] = _Call(
            frame=frame,
            reply_type=request.reply_type,
            future=future,
            settle=settle,
            resend=resend and not once,
            once=once,
        )
        self.stall.asked()
        if self._socket:
            broadcast((self._socket,), frame)
        return future

    async def _run(self, socket: ClientConnection) -> None:
        try:
            while True:
                async with socket:
                    cause = await self._read(socket)
                    self._socket = None
                    self._give_up_single_tries()
                    self.changes.announce()
                self._socket = socket = await self._redial(cause)
                kept = self._calls = {id: call for id, call in self._calls.items() if call.resend}
                frames = [call.frame for call in kept.values()]
                self.stall.answered(more_awaited=bool(kept))
                self._on_reconnect()
                for frame in frames:
                    broadcast((socket,), frame)
                self.changes.announce()
        except SamedealError as failure:
            self.fail(failure)
        except Exception as error:
            bug = ConnectionFailed(f"The client failed on a message from the server: {error!r}")
            bug.__cause__ = error
            self.fail(bug)

    def _give_up_single_tries(self) -> None:
        for call in self._calls.values():
            if call.once and not call.future.done():
                unsure = "The connection was lost, so that may not have arrived"
                call.future.set_exception(ConnectionFailed(unsure))

    async def _read(self, socket: ClientConnection) -> Refused | None:
        """Until the socket closes, or the server says to try again."""
        with suppress(ConnectionClosed):
            async for frame in socket:
                message = MSGPACK.decode_from_server(frame)
                if isinstance(message, Answered):
                    call = None if message.id is None else self._calls.get(message.id)
                    once = call is not None and call.once
                    # Later requests may depend on the refused one, so all are sent again.
                    if isinstance(message.body, Refused) and _passes(message.body) and not once:
                        return message.body
                    self._settle(message)
                elif message is not None:
                    self._on_event(message)
                self.changes.announce()
        return None

    def _settle(self, answer: Answered) -> None:
        if answer.id is None or (call := self._calls.get(answer.id)) is None:
            return
        body = (
            answer.body
            if isinstance(answer.body, Refused)
            else read_body(answer.body, call.reply_type)
        )
        del self._calls[answer.id]
        self.stall.answered(more_awaited=bool(self._calls))
        if call.resend:
            self._trouble = None
        if call.settle:
            call.settle(body)
        if call.future.done():
            return
        if isinstance(body, Refused):
            call.future.set_exception(body)
        else:
            call.future.set_result(body)

    async def _redial(self, refusal: Refused | None) -> ClientConnection:
        # A socket that opens proves little: the server may go on refusing the same request.
        since, tries = (refusal and self._trouble) or (time.monotonic(), 0)
        failure: SamedealError | None = refusal
        while True:
            if (
                failure
                and self._patience_s is not None
                and time.monotonic() - since > self._patience_s
            ):
                raise failure
            await asyncio.sleep(pause_s(tries, refusal.retry_ms if refusal else None))
            tries += 1
            self._trouble = since, tries
            try:
                return await dial(self.address)
            except ConnectionFailed as error:
                failure = ConnectionFailed(f"The connection was lost. {error}")


def _encoded(id: int, request: BaseRequest[Any]) -> Frame:
    """Raises Refused for an argument that cannot be sent. The server checks those that can."""
    for name in request.__struct_fields__:
        # It would go as text, and the server would then complain of text.
        if isinstance(getattr(request, name), timedelta):
            raise Refused("bad_request", f"`{name}` cannot be a timedelta: a span is whole seconds")
    try:
        frame = MSGPACK.encode_request(id, request)
    except (UnicodeError, OverflowError):
        raise Refused("bad_request", "That holds invalid text or too large a number") from None
    except TypeError as error:
        raise Refused("bad_request", f"An argument has the wrong type. {error}") from None
    if len(frame) > _MAX_REQUEST_BYTES:
        raise Refused("bad_request", "That is too long to send")
    return frame


def _passes(refusal: Refused) -> bool:
    """Whether the same request will soon be taken."""
    brief = refusal.code == "rate_limited" and (refusal.retry_ms or 0) <= _BRIEF_WAIT_MS
    return brief or refusal.code == "unavailable"
