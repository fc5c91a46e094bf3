"""Frames to typed messages and back. Raw input is parsed here and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, get_args

import msgpack
import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from samedeal_protocol.errors import Refused, SamedealError, quoted
from samedeal_protocol.messages.base import BaseRequest
from samedeal_protocol.messages.racing import MakeMove
from samedeal_protocol.messages.unions import Event, Request
from samedeal_protocol.seat import Outcome
from samedeal_protocol.validation import explain

Frame: TypeAlias = bytes | str
_Body = TypeVar("_Body")

_REQUESTS: dict[str, type[Request]] = {t.__struct_config__.tag: t for t in get_args(Request)}
_COMMONEST = ("hello", "create", "join", "ready", "move")
_EVENTS: dict[str, type[Event]] = {t.__struct_config__.tag: t for t in get_args(Event)}


class Unreadable(SamedealError):
    """A frame from the server that does not follow the protocol."""


# A client's frame: its id, and the request in it or why there is none.
Asked: TypeAlias = tuple[int | None, Request | Refused]


class Answered(NamedTuple):
    """A reply. Only the asker knows which type its body has: see `read_body`."""

    id: int | None
    body: dict[str, Any] | Refused


# Moves and their replies are nearly all of the traffic, so they are read and written in one step.
class _MoveFrame(Struct, forbid_unknown_fields=True, gc=False):
    type: Literal["move"]
    id: int
    race: str
    seq: int
    move: str


class _OutcomeFrame(Outcome, frozen=True, kw_only=True, tag="ok"):
    id: int | None


@dataclass(frozen=True, eq=False, slots=True)
class Codec:
    subprotocol: str
    frames: str
    frame_type: type[Frame]
    dump: Callable[[Any], Frame]
    load: Callable[[Any], Any]
    load_move: Callable[[Any], _MoveFrame]
    dump_struct: Callable[[Struct], Frame]

    def encode_request(self, id: int, request: BaseRequest[Struct]) -> Frame:
        return self.dump({**msgspec.to_builtins(request), "id": id})

    def encode_reply(self, id: int | None, body: Struct | Refused) -> Frame:
        if type(body) is Outcome:
            return self.dump_struct(_OutcomeFrame(*astuple(body), id=id))
        if not isinstance(body, Refused):
            fields = msgspec.to_builtins(body)
            fields["type"], fields["id"] = "ok", id
            return self.dump(fields)
        error = {"type": "error", "id": id, "code": body.code, "message": body.message}
        if body.retry_ms is not None:
            error["retry_ms"] = body.retry_ms
        return self.dump(error)

    def encode_event(self, event: Event) -> Frame:
        return self.dump_struct(event)

    def decode_request(self, frame: Frame) -> Asked:
        """Read a client's frame. Never raises, whatever the frame holds."""
        if type(frame) is self.frame_type:
            try:
                move = self.load_move(frame)
                return move.id, MakeMove(move.race, move.seq, move.move)
            except ValueError:
                pass
        return self._decode_any_request(frame)

    def _decode_any_request(self, frame: Frame) -> Asked:
        fields = self._map_in(frame)
        if fields is None:
            return None, Refused("bad_request", f"A frame must be one {self.frames}")
        id = fields.pop("id", None)
        if type(id) is not int:
            return None, Refused("bad_request", "A request needs an integer `id`")
        name = fields.get("type")
        if not isinstance(name, str) or name not in _REQUESTS:
            problem = f"Unknown request {quoted(name)}" if isinstance(name, str) else "No `type`"
            near = get_close_matches(name[:40], _REQUESTS) if isinstance(name, str) else []
            return id, Refused("bad_request", f"{problem}: try {', '.join(near or _COMMONEST)}")
        try:
            return id, msgspec.convert(fields, _REQUESTS[name])
        except msgspec.ValidationError as error:
            return id, Refused("bad_request", f"Bad `{name}` request: {explain(error)}")

    def decode_from_server(self, frame: Frame) -> Answered | Event | None:
        """Read a server's frame; None for an event from a newer release. Raises Unreadable."""
        fields = self._map_in(frame)
        if fields is None or not isinstance(name := fields.get("type"), str):
            raise Unreadable("The server sent a frame that is not a samedeal message")
        if name == "ok":
            return Answered(read_body(fields, _Envelope).id, fields)
        if name == "error":
            error = read_body(fields, _Error)
            return Answered(error.id, Refused(error.code, error.message, error.retry_ms))
        return read_body(fields, _EVENTS[name]) if name in _EVENTS else None

    def _map_in(self, frame: Frame) -> dict[str, Any] | None:
        if not isinstance(frame, self.frame_type):
            return None
        try:
            value = self.load(frame)
        except (ValueError, TypeError, RecursionError, OverflowError, msgpack.UnpackException):
            return None
        return value if isinstance(value, dict) else None


class _Envelope(Struct):
    id: int | None


class _Error(_Envelope):
    code: str
    message: str
    retry_ms: int | None = None


def read_body(fields: dict[str, Any], body: type[_Body]) -> _Body:
    """Type a server's message, ignoring fields from newer releases. Raises Unreadable."""
    try:
        return msgspec.convert({k: v for k, v in fields.items() if k != "type"}, body)
    except msgspec.ValidationError as error:
        raise Unreadable(f"The server sent an unreadable message: {explain(error)}") from None


def _dump_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


MSGPACK = Codec(
    subprotocol="samedeal.v1.msgpack",
    frames="binary MessagePack map",
    frame_type=bytes,
    dump=msgpack.packb,
    load=msgpack.unpackb,
    load_move=msgspec.msgpack.Decoder(_MoveFrame).decode,
    dump_struct=msgspec.msgpack.encode,
)
JSON = Codec(
    subprotocol="samedeal.v1.json",
    frames="JSON object, sent as text",
    frame_type=str,
    dump=_dump_json,
    load=msgspec.json.decode,
    load_move=msgspec.json.Decoder(_MoveFrame).decode,
    dump_struct=_dump_json,
)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
