"""The bodies of `ok` replies. `move` is answered by an Outcome, and `board` by a BoardEvent."""

from msgspec import Struct

from samedeal_protocol.events import Phase
from samedeal_protocol.records import Record
from samedeal_protocol.seat import Status


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class ServerInfo(Struct, frozen=True):
    version: str
    games: list[str]
    features: list[str]
    limits: dict[str, int]


class RoomSummary(Struct, frozen=True):
    room: str
    game: str
    phase: Phase
    host: str  # A name.
    seated: int
    seats: int


class Ok(Struct, frozen=True):
    pass


class Welcome(Struct, frozen=True):
    player: Player
    token: str
    server: ServerInfo
    rooms: list[str]  # Where the player sits. A `room` event follows for each.


class InRoom(Struct, frozen=True):
    room: str


class Stopped(Struct, frozen=True):
    status: Status


class RoomList(Struct, frozen=True):
    rooms: list[RoomSummary]
    total: int


class RecordReply(Struct, frozen=True):
    record: Record
