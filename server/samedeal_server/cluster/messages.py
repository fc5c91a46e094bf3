"""What nodes say to each other."""

from typing import TypeAlias

import msgspec
from msgspec import Struct

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Ok
from samedeal_protocol.messages.racing import BoardEvent, Stopped
from samedeal_protocol.messages.rooms import InRoom, RoomList
from samedeal_protocol.messages.unions import Event
from samedeal_protocol.seat import Outcome
from samedeal_server.hosting.attendance_check import Attendance
from samedeal_server.room.step import (
    Arrange,
    Ask,
    Audience,
    CatchUp,
    EndSeat,
    NextRound,
    PracticeGame,
    Presence,
    Racing,
    Send,
    ShowPractice,
    Speak,
    TimeUp,
)

Relayable: TypeAlias = (
    Ask
    | CatchUp
    | Presence
    | Audience
    | TimeUp
    | EndSeat
    | NextRound
    | ShowPractice
    | Speak
    | Arrange
)


class _Message(Struct, array_like=True):
    pass


class Order(_Message, tag=0):
    """A command for a room of the receiver's. With a ticket, one Delivery comes back with it."""

    room: str
    command: Relayable
    ticket: int | None


class Delivery(_Message, tag=1):
    """A room's step, once committed, for the receiver's connections."""

    room: str
    sends: list[Send]
    ticket: int | None = None
    reply: tuple[int, bytes] | None = None
    watch: bool | None = None
    for_asker: tuple[Event, ...] = ()


class Moved(_Message, tag=2):
    """The sender does not have this room, or has read it back and lost track of who is in it."""

    room: str


class Seated(_Message, tag=3):
    """The receiver may have a connection of this player."""

    room: str
    player: str


class Uninterested(_Message, tag=4):
    room: str


class Missed(_Message, tag=5):
    """Some of the receiver's messages never came."""


class Leaving(_Message, tag=6):
    """The sender has given up its rooms."""


class RoomListQuery(_Message, tag=7):
    """Asks for the receiver's public rooms or, with `rooms`, answers that."""

    ticket: int
    rooms: RoomList | None = None


class AttendanceQuery(_Message, tag=8):
    """Asks which of these players are connected or racing there or, with `attendance`, answers."""

    ticket: int
    players: list[str]
    attendance: Attendance | None = None


class OtherRaces(_Message, tag=9):
    """News for whichever of the receiver's rooms these players sit in."""

    news: tuple[Racing, ...]


Message: TypeAlias = (
    Order
    | Delivery
    | Moved
    | Seated
    | Uninterested
    | Missed
    | Leaving
    | RoomListQuery
    | AttendanceQuery
    | OtherRaces
)


class Envelope(Struct, array_like=True):
    sender: int
    inbox: str
    receiver: int
    number: int  # Counts the envelopes between these two, so that a loss shows.
    messages: list[msgspec.Raw]


_BODIES = (Outcome, BoardEvent, Stopped, InRoom, Ok, PracticeGame)
_REFUSAL = -1
_DECODERS = [msgspec.msgpack.Decoder(body) for body in _BODIES]

encode = msgspec.msgpack.Encoder().encode
decode_envelope = msgspec.msgpack.Decoder(Envelope).decode
decode_message = msgspec.msgpack.Decoder[Message](Message).decode


def pack_reply(body: Struct | Refused) -> tuple[int, bytes]:
    if isinstance(body, Refused):
        return _REFUSAL, encode((body.code, body.message, body.retry_ms))
    return _BODIES.index(type(body)), encode(body)


def unpack_reply(kind: int, packed: bytes) -> Struct | Refused:
    if kind == _REFUSAL:
        return Refused(*msgspec.msgpack.decode(packed))
    body: Struct = _DECODERS[kind].decode(packed)
    return body
