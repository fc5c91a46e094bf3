"""What a server says unasked."""

from typing import Literal, TypeAlias

from msgspec import Struct

from samedeal_protocol.board import Board
from samedeal_protocol.cards import Card
from samedeal_protocol.casting import Overlay
from samedeal_protocol.deals import DealKind, Grade
from samedeal_protocol.games import Game
from samedeal_protocol.leaderboards import Leaderboard
from samedeal_protocol.moves import Move
from samedeal_protocol.requests import Boards, Strength
from samedeal_protocol.seat import Status
from samedeal_protocol.standings import RatingChange, Standing
from samedeal_protocol.tournaments import Official, TournamentView

Phase = Literal["lobby", "countdown", "racing", "finished"]
RoomKind = Literal["friendly", "daily", "quick", "tournament", "practice"]
# Most are the names of requests. `hear`, `emote` and `text` are about the chat.
Right = Literal[
    "join",
    "ready",
    "start",
    "add_bot",
    "remove",
    "appoint",
    "silence",
    "set_overlay",
    "hear",
    "emote",
    "text",
]


class SeatedPlayer(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    bot: bool
    ready: bool
    online: bool
    wins: int  # The room's running tally.
    away: bool = False  # The player has had no connection for 30 seconds.
    elsewhere: bool = False  # The player is in another race, so the next one here leaves them out.
    removable: bool = False  # Anybody else who may `remove` can remove this player now.


class Rights(Struct, frozen=True, omit_defaults=True):
    """What a room would let each person do now."""

    seated: list[Right] = []
    watching: list[Right] = []
    players: dict[str, list[Right]] = {}  # By id, for those whom the two lists do not describe.

    def of(self, player: str | None, *, seated: bool) -> list[Right]:
        return self.players.get(player or "", self.seated if seated else self.watching)


class RoomEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="room"):
    room: str
    game: str
    phase: Phase
    host: str
    players: list[SeatedPlayer]
    seats: int
    deal: DealKind
    known_deal: bool
    limit_s: int
    countdown_s: int
    undo: bool
    private: bool
    boards: Boards
    races: int  # How many have finished here.
    waiting: str | None = None  # In a lobby: what for, as a sentence.
    race: str | None = None
    commitment: str | None = None
    # Spans, not instants, so that a client's own clock does not matter.
    starts_in_ms: int | None = None
    time_left_ms: int | None = None
    grade: Grade | None = None
    daily: str | None = None  # The day, in the room of a ranked attempt.
    quick: bool = False  # The room came from a quick match.
    rated: bool = False
    watching: int = 0
    unrated: str | None = None  # In a quick match that does not count: why, as a sentence.
    can_claim: bool = False  # Every person still in play is away, so `claim` can end their seats.
    last_race: str | None = None  # In the lobby of a rematch: the race before it.
    former_wins: dict[str, int] = {}  # The tallies of players who have left, by their ids.
    tournament: str | None = None
    deal_number: int | None = None  # Which of that tournament's deals is played here.
    # In a round: once the others have ended, a seat is ended after this long without a move.
    idle_limit_s: int | None = None
    practice: bool = False  # It has hints and counts for nothing, so no clock should be shown.
    host_name: str | None = None  # It is set if the host has no seat.
    casters: list[Official] = []
    officials: list[Official] = []
    silenced: list[str] = []  # By id.
    overlay: Overlay | None = None  # What a stream should show, once somebody has chosen.
    no_text: str | None = None  # If the room's chat has only emotes: why, as a sentence.
    kind: RoomKind = "friendly"  # A quick match's rematch is `friendly`.
    may: Rights = Rights()
    fixed_seats: bool = False  # The server chose the players, so the `host` decides nothing.
    starts_itself: bool = False  # Its race begins without anybody being asked to be ready.
    one_race: bool = False  # It has no rematch.
    free_seats: int = 0  # How many more could sit here, now or after the race.
    removed: list[Official] = []  # Those whom the host has removed.


class BoardEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="board"):
    race: str
    player: str
    seq: int
    piles: list[list[Card]]
    foundations: list[Card | None]
    waste: list[Card]
    stock: int
    redeals: int
    legal: list[Move]
    can_undo: bool
    stuck: bool
    progress: int
    status: Status
    credit_ms: int = 0  # How long the seat's clock has stood still for drawn cards.

    def board(self, game: Game) -> Board:
        return Board(
            game, self.piles, self.foundations, self.waste, self.stock, self.redeals
        ).copy()


class MovedEvent(Struct, frozen=True, omit_defaults=True, gc=False, tag="moved"):
    race: str
    player: str
    move: Move
    # From here on, the fields of the move's Outcome.
    seq: int
    progress: int
    status: Status
    stuck: bool
    can_undo: bool
    card: Card | None = None
    undone: Move | None = None
    returned: Card | None = None


class ProgressEvent(Struct, frozen=True, tag="progress"):
    race: str
    standings: list[Standing]


class ResultEvent(Struct, frozen=True, omit_defaults=True, tag="result"):
    race: str
    standings: list[Standing]
    seed: str | None = None
    cards: tuple[Card, ...] | None = None
    ratings: list[RatingChange] = []
    unrated: str | None = None  # In a quick match that did not count: why, as a sentence.
    called_off: bool = False  # Nobody moved in a quick match, so it is in nobody's history.


class GoneEvent(Struct, frozen=True, omit_defaults=True, tag="gone"):
    """The receiver is no longer in this room."""

    room: str
    reason: str  # `left`, `removed` or `closed`.
    message: str
    called_off: bool = False  # The rival left a quick match before it began.


class DeadEndEvent(Struct, frozen=True, tag="dead_end"):
    """It is proved that no moves from the board at `seq` raise the receiver's score."""

    race: str
    seq: int
    final: bool  # Undo cannot help either. Otherwise the proof lapses at the next undo.


class ClockEvent(Struct, frozen=True, tag="clock"):
    """The receiver's own clock in a race with draws. It shows the race's time less the credit."""

    race: str
    credit_ms: int
    lag_ms: int  # The lowest round trip among the player's connections.


class Ghost(Struct, frozen=True):
    """A player of an earlier race on this deal, or a house bot that has played a daily."""

    player: str
    name: str
    bot: bool
    status: Status
    curve: list[tuple[int, int]]  # Each new score after its race time in milliseconds, from 0.
    ended_ms: int | None = None  # The race time from which `status` holds.


class GhostsEvent(Struct, frozen=True, tag="ghosts"):
    race: str
    ghosts: list[Ghost]


class AudienceEvent(Struct, frozen=True, tag="audience"):
    room: str
    watching: int


class LeaderboardEvent(Struct, frozen=True, tag="leaderboard"):
    page: Leaderboard


class BotOfferEvent(Struct, frozen=True, tag="bot_offer"):
    """No rival has come yet. The wait goes on until `unqueue`."""

    game: str
    strength: Strength


class MatchedEvent(Struct, frozen=True, tag="matched"):
    """The wait is over. The room's first event may come before or after this one."""

    room: str


class SearchEndedEvent(Struct, frozen=True, tag="search_ended"):
    """The wait is over with no match, because of something that the player did elsewhere."""

    game: str
    reason: str  # `racing`, `replaced` or `cancelled`.
    message: str


class AccountEvent(Struct, frozen=True, tag="account"):
    """The player's name, devices or recovery key has changed."""

    name: str
    bot: bool


class SignedOutEvent(Struct, frozen=True, tag="signed_out"):
    """This connection's token was revoked, or its player was banned or deleted."""

    message: str


class TournamentEvent(Struct, frozen=True, tag="tournament"):
    """Its view has only the top of a long table, and the end of a long log."""

    tournament: str
    view: TournamentView


class RoundEvent(Struct, frozen=True, tag="round"):
    """The receiver has a seat in a round. It is sent again to a connection that catches up."""

    tournament: str
    deal: int
    room: str


class RoundSoonEvent(Struct, frozen=True, tag="round_soon"):
    """A round that the receiver is entered for starts within a minute."""

    tournament: str
    name: str
    deal: int
    starts_in_ms: int


class RoundMissedEvent(Struct, frozen=True, tag="round_missed"):
    """A round has begun without the receiver, who can play its deal once it has ended."""

    tournament: str
    name: str
    deal: int


class SaidEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="said"):
    """A line of chat. It may come late, and again after a reconnection."""

    room: str | None = None
    tournament: str | None = None
    number: int  # It gives the lines of that room or tournament their order, and shows a repeat.
    at: str
    player: str
    name: str
    text: str | None = None
    emote: str | None = None


RaceEvent: TypeAlias = (
    BoardEvent | MovedEvent | ProgressEvent | ResultEvent | DeadEndEvent | GhostsEvent | ClockEvent
)
Event: TypeAlias = (
    RoomEvent
    | RaceEvent
    | GoneEvent
    | AudienceEvent
    | LeaderboardEvent
    | BotOfferEvent
    | MatchedEvent
    | SearchEndedEvent
    | AccountEvent
    | SignedOutEvent
    | TournamentEvent
    | RoundEvent
    | RoundSoonEvent
    | RoundMissedEvent
    | SaidEvent
)
