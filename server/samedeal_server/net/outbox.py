"""What waits to be written to a socket. A write costs more than all else in a move."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

from websockets import Frame as SocketFrame
from websockets.frames import BINARY, TEXT, Opcode

from samedeal_protocol.codec import Frame
from samedeal_server.limits import Limits
from samedeal_server.meters import Meters

_TICK_MS = 20
_NOW = 0
_NEVER = 2**62
# With fewer connections than this, writes are not worth saving.
_BUSY_CONNECTIONS = 64


@lru_cache(1024)
def _header(opcode: Opcode, length: int) -> bytes:
    """A server's frames are not masked, so all of one kind and length start alike."""
    whole = SocketFrame(opcode, bytes(length)).serialize(mask=False)
    return whole[: len(whole) - length]


class Outbox:
    """One connection's. Everything in it leaves in one write, when its most urgent part is due."""

    __slots__ = ("_bytes", "_dispatch", "due", "evict", "open", "transport")

    def __init__(
        self, dispatch: "Dispatch", transport: asyncio.Transport, evict: Callable[[str], None]
    ) -> None:
        self.transport = transport
        self.evict = evict
        self.open = False  # As a WebSocket.
        self.due = _NEVER  # A tick of the dispatch.
        self._dispatch = dispatch
        self._bytes = bytearray()

    @staticmethod
    def pack(frame: Frame) -> bytes:
        opcode, data = (TEXT, frame.encode()) if isinstance(frame, str) else (BINARY, frame)
        return _header(opcode, len(data)) + data

    def write(self, packet: bytes, slack_ms: int = 0) -> None:
        if self.open:
            self._bytes += packet
            if self.due != _NOW:
                self._dispatch.schedule(self, slack_ms)

    def flush(self, more: bytes = b"") -> None:
        """`more` is what the WebSocket layer itself has to say, after the frames."""
        data, transport, self.due = b"".join((self._bytes, more)), self.transport, _NEVER
        self._bytes.clear()
        if data and not transport.is_closing():
            if transport.get_write_buffer_size() > self._dispatch.limits.outbox_bytes:
                self.evict("outbox")
            else:
                transport.write(data)
                if backlog := transport.get_write_buffer_size():
                    self._dispatch.note_backlog(self, backlog)


class Dispatch:
    """Flushes the outboxes, each at the end of this turn of the loop or at a later tick."""

    def __init__(self, limits: Limits, meters: Meters) -> None:
        self.limits = limits
        self._meters = meters
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[int, list[Outbox]] = {}  # By tick.
        self._backlogs: dict[Outbox, int] = {}  # As last seen: each can only have shrunk.
        self._backlog_bytes = 0

    def schedule(self, outbox: Outbox, slack_ms: int) -> None:
        tick = _NOW
        if slack_ms > _TICK_MS and self._meters.connections >= _BUSY_CONNECTIONS:
            tick = int(self._loop.time() * 1000 + slack_ms) // _TICK_MS
        if tick < outbox.due:
            outbox.due = tick
            if tick in self._waiting:
                self._waiting[tick].append(outbox)
            else:
                self._waiting[tick] = [outbox]
                if tick == _NOW:
                    self._loop.call_soon(self._flush, tick)
                else:
                    self._loop.call_at(tick * _TICK_MS / 1000, self._flush, tick)

    def note_backlog(self, outbox: Outbox, size: int) -> None:
        """Many slow readers, each within its own bound, must not fill the memory between them."""
        self._backlog_bytes += size - self._backlogs.get(outbox, 0)
        self._backlogs[outbox] = size
        if self._backlog_bytes <= self.limits.all_outboxes_bytes:
            return
        living = (each for each in self._backlogs if not each.transport.is_closing())
        sizes = {each: size for each in living if (size := each.transport.get_write_buffer_size())}
        self._backlogs, self._backlog_bytes = sizes, sum(sizes.values())
        for slowest in sorted(sizes, key=sizes.__getitem__, reverse=True):
            # Well under the bound, so that the next write does not count them all again.
            if self._backlog_bytes <= self.limits.all_outboxes_bytes * 3 // 4:
                break
            self._backlog_bytes -= sizes.pop(slowest)
            slowest.evict("outbox")

    def forget(self, outbox: Outbox) -> None:
        self._backlog_bytes -= self._backlogs.pop(outbox, 0)

    def _flush(self, tick: int) -> None:
        for outbox in self._waiting.pop(tick):
            if outbox.due == tick:  # Or else it has left already.
                outbox.flush()
