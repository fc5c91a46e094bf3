"""The bodies of `ok` replies. `move` is answered by an Outcome, and `board` by a BoardEvent."""

from typing import Literal

from msgspec import Struct

from samedeal_protocol.events import Phase
from samedeal_protocol.moves import Move
from samedeal_protocol.records import Record
from samedeal_protocol.seat import Status

# What is shown in place of the name of such a player.
DELETED_NAME = "Deleted player"
BANNED_NAME = "Banned player"


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class ServerInfo(Struct, frozen=True):
    version: str
    games: list[str]
    features: list[str]
    limits: dict[str, int]
    site_name: str | None = None
    notice: str | None = None  # A members-only server tells it only to its members.
    members_only: bool = False
    # Its address on the local network, for links that are made on the server's own machine.
    lan_host: str | None = None
    emotes: list[str] = []
    chat_text: bool = False  # Otherwise its chat has only emotes.
    web_client: str | None = None  # It changes whenever a file of the browser client does.


class RoomSummary(Struct, frozen=True):
    room: str
    game: str
    phase: Phase
    host: str  # A name.
    seated: int
    seats: int
    watching: int = 0
    players: list[str] = []  # The names of the first four.
    playing: int = 0  # How many people are connected and still in play.
    sealed: bool = False  # Its spectators see progress, and no cards.
    present: int = 0  # How many of its players are connected, with a host who has no seat.


class Searcher(Struct, frozen=True):
    """Somebody who is waiting for a quick match."""

    name: str
    bot: bool
    game: str
    rating: int


class Ok(Struct, frozen=True):
    pass


class Welcome(Struct, frozen=True):
    player: Player
    token: str
    server: ServerInfo
    rooms: list[str]  # Where the player sits. A `room` event follows for each.
    moderator: bool = False


class InRoom(Struct, frozen=True):
    room: str


class Stopped(Struct, frozen=True):
    status: Status


class RoomList(Struct, frozen=True):
    rooms: list[RoomSummary]
    total: int
    searching: list[Searcher] = []  # Up to 20, with people first and then the longest wait.
    featured: RoomSummary | None = None  # The public race in play that is most worth watching.


class RecordReply(Struct, frozen=True):
    record: Record


class Analysis(Struct, frozen=True):
    """Moves are numbered from 1 as the player made them, undos included.

    - `won`: the player won.
    - `winnable`: the last position could still be won.
    - `mistake`: the game could be won before `move`, and not after it.
    - `unwinnable`: the deal never could be won.
    - `unknown`: the budget ran out. The line starts as late in the game as a win was found.
    """

    finding: Literal["won", "winnable", "mistake", "unwinnable", "unknown"]
    move_number: int | None = None  # Of the mistake,
    move: Move | None = None  # and its text.
    line: tuple[Move, ...] = ()  # A win, played after the first `line_from - 1` moves.
    line_from: int | None = None
    player: str | None = None  # The id of the player whose game it is.


class Attempt(Struct, frozen=True):
    race: str
    day: str
    room: str


class Queued(Struct, frozen=True):
    rating: int
    room: str | None = None  # Set if the player is already in a quick match, and so not queued.


class Secret(Struct, frozen=True):
    """For `hello` on another device. The server keeps only its hash."""

    code: str
    expires_in_ms: int | None


class Device(Struct, frozen=True):
    id: str
    since: str
    current: bool
    name: str | None = None  # As given by `name_device`.


class Devices(Struct, frozen=True):
    devices: list[Device]
    has_recovery_key: bool


class QrCode(Struct, frozen=True):
    rows: list[str]  # Each has a 1 for a dark square and a 0 for a light one. There is no margin.
