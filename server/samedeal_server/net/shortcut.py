"""Reads the commonest input without the library's parser, which costs a tenth of a move.

That input is one short message, in one frame, alone in a read. All else goes to the parser.
"""

from collections.abc import Sequence
from typing import TypeAlias

from websockets import Frame as SocketFrame
from websockets import Opcode, Request, Response

from samedeal_protocol.codec import Frame

Event: TypeAlias = Request | Response | SocketFrame  # What the library's parser gives.

_WHOLE_BINARY, _WHOLE_TEXT = 0x80 | Opcode.BINARY, 0x80 | Opcode.TEXT
_MASKED = 0x80
_LONGEST = 125  # A longer payload has two more bytes of header.
_HEADER = 6  # This includes the four bytes of the mask.
_as_number = int.from_bytes
# Multiplying a mask by this repeats it over so many bytes, which cover the longest payload.
_MASK_BYTES = 128
_REPEATING = _as_number(b"\0\0\0\1" * (_MASK_BYTES // 4))
_END_OF_REQUEST = b"\r\n\r\n"


class Shortcut:
    __slots__ = ("_held",)

    def __init__(self) -> None:
        # The bytes of an unfinished frame that the parser holds, or None if that is not known.
        self._held: int | None = None

    def read(self, data: bytes) -> Frame | None:
        """The message, or None if the parser must have this data."""
        size = len(data) - _HEADER
        if self._held != 0 or not 0 <= size <= _LONGEST or data[1] != _MASKED | size:
            return None
        mask = _as_number(data[2:_HEADER]) * _REPEATING >> 8 * (_MASK_BYTES - size)
        payload = (_as_number(data[_HEADER:]) ^ mask).to_bytes(size)
        if data[0] == _WHOLE_BINARY:
            return payload
        try:
            return payload.decode() if data[0] == _WHOLE_TEXT else None
        except UnicodeDecodeError:
            return None

    def note_parsed(self, data: bytes, events: Sequence[Event]) -> None:
        """An unusually long header leaves the count too high, which only shuts the shortcut."""
        if self._held is not None:
            sizes = [len(event.data) for event in events if isinstance(event, SocketFrame)]
            self._held += len(data) - sum(n + _HEADER + (2 if n > _LONGEST else 0) for n in sizes)
        elif events and not isinstance(events[-1], SocketFrame):
            _, end, rest = data.partition(_END_OF_REQUEST)
            self._held = len(rest) if end else None
