"""What a room asks to have stored. These shapes are on disk: add to them only with defaults."""

from typing import NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from samedeal_protocol.deals import Deal, DealKind
from samedeal_protocol.moves import Move
from samedeal_protocol.records import Record
from samedeal_protocol.replies import Player
from samedeal_protocol.requests import Boards


class Options(Struct, frozen=True):
    game: str
    seats: int
    deal: DealKind
    limit_s: int
    countdown_s: int
    undo: bool
    private: bool
    boards: Boards


class Member(Struct):
    player: Player
    ready: bool = False
    wins: int = 0


class RoomState(Struct):
    """Everything about a room but the play of its race. Stored whole at each change."""

    code: str
    options: Options
    members: dict[str, Member]  # By id, in order of arrival. The first is the host.
    key: str | None = None  # From `create`.
    seed: str | None = None  # Chosen by the creator, for the first race only.
    removed: list[str] = []
    started: bool = False  # By the host, and no deal has come yet.
    quorum: int = 0  # How many raced last, and so how many a rematch waits for.
    races: int = 0
    race: str | None = None  # The latest.


class _Entry(Struct, frozen=True, array_like=True, gc=False):
    ms: int  # Race time: negative during the countdown.
    wall_ms: int  # Used only to measure an outage, from a race's last entry.


class Dealt(_Entry, frozen=True, tag=0):
    race: str
    game: str
    undo: bool
    limit_s: int
    deal: Deal
    entrants: list[Player]


class Played(_Entry, frozen=True, tag=1):
    player: str
    move: Move


class Quit(_Entry, frozen=True, tag=2):
    player: str


Entry: TypeAlias = Dealt | Played | Quit


class SaveRoom(NamedTuple):
    code: str
    race: str | None
    state: bytes

    @classmethod
    def of(cls, state: RoomState) -> "SaveRoom":
        # Packed now, because the room goes on changing while the write waits for its turn.
        return cls(state.code, state.race, msgspec.msgpack.encode(state))


class DropRoom(NamedTuple):
    code: str


class Append(NamedTuple):
    race: str
    number: int
    entry: Entry


class CloseRace(NamedTuple):
    """Replace a race's journal with its record."""

    record: Record
    wall_ms: int


Write: TypeAlias = SaveRoom | DropRoom | Append | CloseRace


class SavedRoom(NamedTuple):
    """A room as it comes back from storage: its latest race is either open or recorded."""

    state: RoomState
    entries: list[Entry]
    record: Record | None
