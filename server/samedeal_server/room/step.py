"""What goes into a room, and what comes out."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from samedeal_protocol.deals import Deal, DealKind
from samedeal_protocol.errors import Refused
from samedeal_protocol.events import Event
from samedeal_protocol.replies import Player
from samedeal_protocol.requests import RaceRequest, RoomRequest
from samedeal_server.room.journal import Write


class Now(NamedTuple):
    steady_ms: int  # Never steps. Means nothing outside this process.
    wall_ms: int


class Ask(NamedTuple):
    player: Player | None  # None before `hello`.
    request: RoomRequest | RaceRequest


class CatchUp(NamedTuple):
    """A connection of this player, or a watching one, needs the state of the room."""

    player: str | None
    watching: bool = False


class Presence(NamedTuple):
    player: str
    online: bool


class DealOrder(NamedTuple):
    """What a room that is ready to race needs from the dealer."""

    game: str
    kind: DealKind
    seed: str | None


class DealCame(NamedTuple):
    race: str
    deal: Deal


class Tick(NamedTuple):
    """The room's deadline may have come."""


Command: TypeAlias = Ask | CatchUp | Presence | DealCame | Tick


class Send(NamedTuple):
    event: Event
    players: Collection[str]  # To every connection of these,
    watchers: bool = False  # and perhaps to those that watch the room,
    barred: Collection[str] = ()  # unless they belong to one of these.
    about: str | None = None  # Not to this player at all.
    echo: bool = True  # Also to the connection that asked.


@dataclass(slots=True)
class Step:
    """The effects of one command. None may reach a client before `writes` are committed."""

    writes: list[Write] = field(default_factory=list)
    reply: Struct | Refused | None = None
    watch: bool | None = None  # The asking connection starts or stops watching.
    sends: list[Send] = field(default_factory=list)
    for_asker: list[Event] = field(default_factory=list)
