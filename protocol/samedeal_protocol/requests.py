"""What a client may ask. On the wire each also has the `id` that its reply repeats."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from samedeal_protocol.deals import DealKind

MAX_SEATS = 100
MAX_LIMIT_S = 24 * 3600
MAX_COUNTDOWN_S = 60
MIN_TOKEN_LENGTH = 32

Boards = Literal["safe", "live"]


class _Request(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag=str.lower):
    # Defaults stay off the wire, so that an older server is sent only what it knows.
    pass


class Hello(_Request, frozen=True):
    name: str | None = None
    token: str | None = None
    bot: bool = False


class Create(_Request, frozen=True):
    game: str
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 2
    deal: DealKind | None = None
    seed: Annotated[str, Meta(min_length=1, max_length=256)] | None = None
    limit_s: Annotated[int, Meta(ge=1, le=MAX_LIMIT_S)] = 900
    countdown_s: Annotated[int, Meta(ge=0, le=MAX_COUNTDOWN_S)] = 3
    undo: bool = True
    private: bool = False
    boards: Boards = "safe"
    # The same key from the same player gives the same room, so a lost reply can be retried.
    key: Annotated[str, Meta(max_length=64)] | None = None


class Join(_Request, frozen=True):
    room: str


class Ready(_Request, frozen=True):
    """In a finished room this asks for a rematch."""

    room: str
    ready: bool = True
    # How many races the room had finished, as the client knew it. A resent `ready` from before
    # a race then cannot pass for a wish to play another.
    races: int | None = None


class Start(_Request, frozen=True):
    room: str
    races: int | None = None  # As in Ready.


class Remove(_Request, frozen=True):
    room: str
    player: str


class Watch(_Request, frozen=True):
    room: str


class Leave(_Request, frozen=True):
    room: str


class MakeMove(_Request, frozen=True, tag="move"):
    race: str
    seq: int
    move: str


class GetBoard(_Request, frozen=True, tag="board"):
    race: str


class Done(_Request, frozen=True):
    race: str


class ListRooms(_Request, frozen=True, tag="rooms"):
    pass


class Ping(_Request, frozen=True):
    """Its reply comes after every event that earlier requests caused."""


class GetRecord(_Request, frozen=True, tag="record"):
    race: str


RoomRequest: TypeAlias = Join | Ready | Start | Remove | Watch | Leave
RaceRequest: TypeAlias = MakeMove | GetBoard | Done
Request: TypeAlias = Hello | Create | RoomRequest | RaceRequest | ListRooms | GetRecord | Ping
