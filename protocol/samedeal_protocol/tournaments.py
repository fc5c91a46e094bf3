"""Tournaments, as the server reports them."""

from typing import Literal

from msgspec import Struct

from samedeal_protocol.casting import Overlay
from samedeal_protocol.deals import Grade
from samedeal_protocol.requests import Format
from samedeal_protocol.seat import Status

TournamentPhase = Literal["waiting", "running", "finished"]
EntrantStatus = Literal["entered", "withdrawn", "out", "disqualified"]


class InTournament(Struct, frozen=True):
    tournament: str


class Reinstated(Struct, frozen=True):
    note: str | None = None  # What the player does not get back, as a sentence.


class TournamentSeat(Struct, frozen=True):
    """Where a player's attempt at a deal is played."""

    room: str
    race: str
    deal: int


class TournamentDeal(Struct, frozen=True):
    number: int
    commitment: str | None  # It is null only while the deal is still being made.
    sealed: bool
    rooms: list[str]  # The heats of its round, while they are in play and can be watched.


class DealResult(Struct, frozen=True, omit_defaults=True, gc=False):
    race: str
    score: int
    time_ms: int
    status: Status
    points: float  # It is 0 for the viewer's own result on a deal that is blind and still sealed.
    flagged: bool = False  # Played at a pace that no person can keep. It counts all the same.


class Entrant(Struct, frozen=True, kw_only=True):
    """A row of a tournament's table."""

    player: str
    name: str
    bot: bool
    rank: int | None  # It is null outside the field.
    points: float
    score: int
    time_ms: int
    status: EntrantStatus
    results: list[DealResult | None]  # One for each deal.
    playing: int | None  # The deal of a race that the entrant sits in, and that has not ended.
    room: str | None  # That race's room, if it can be watched.
    places: list[int | None]  # Once the tournament has finished: the rank after each deal.


class Official(Struct, frozen=True):
    player: str
    name: str


class LogEntry(Struct, frozen=True):
    """Something that an official did, or that changed a result from outside."""

    number: int  # It counts from 1.
    at: str
    by: str  # The official's id. It is empty for what a moderator or the server did.
    action: str  # The type of the request, or `void`, `unvoid`, `ban`, `unban`, `bot`, `withdraw`.
    player: str | None  # The id of the player whom it concerns.
    reason: str | None
    message: str  # All of that as a sentence, with today's names.


class Viewer(Struct, frozen=True):
    """What the player who gets a view can do in that tournament."""

    official: bool  # The organiser is one too.
    status: EntrantStatus | None  # It is null for somebody who never entered.
    cannot_enter: str | None  # Why `enter` would be refused, as a sentence.
    playable: list[int]  # The deals that `next_deal` could begin now.
    seat: TournamentSeat | None  # In a race that has not ended, though the player's own game may.
    can: list[str] = []  # The types of the requests that would now be accepted and do something.
    editable: list[str] = []  # The fields that `edit_tournament` could change.


class TournamentView(Struct, frozen=True, kw_only=True):
    tournament: str
    name: str
    game: str
    format: Format
    phase: TournamentPhase
    organiser: str  # An id.
    organiser_name: str
    officials: list[Official]  # Those whom the organiser has appointed.
    round: int  # The latest to have started, or 0.
    round_in_play: bool
    starts_in_ms: int | None  # Until the start or the next round, if that has a time.
    closes_in_ms: int | None  # Until no further attempt can begin, once that is known.
    closed: bool  # No further attempt begins. It finishes when those in play have ended.
    finished_at: str | None
    deals: list[TournamentDeal]
    rows: list[Entrant]  # Best first.
    total: int
    next: str | None  # A cursor.
    mine: Entrant | None  # The row of the player in `around`, or else the viewer's.
    you: Viewer | None  # It is null for somebody who has not said `hello`.
    log: list[LogEntry]  # Oldest first.
    # The other options of `create_tournament`.
    seats: int
    starts_at: str | None
    open_s: int
    break_s: int
    blind: bool
    allow_bots: bool
    grade: Grade | None
    limit_s: int
    countdown_s: int
    undo: bool
    private: bool
    club: str | None = None
    club_name: str | None = None
    casters: list[Official] = []
    silenced: list[str] = []  # By id.
    overlay: Overlay | None = None  # What a stream should show, once somebody has chosen.
    called_off: bool = False  # It closed before it started. Its `phase` is `finished`.
    round_to_come: bool = False  # A round has yet to start, after any that is in play.
    no_entry: str | None = None  # Why a newcomer could not enter, as a sentence.
    waiting: str | None = None  # If the next round lacks the players to start: a sentence.


class TournamentSummary(Struct, frozen=True, kw_only=True):
    tournament: str
    name: str
    game: str
    format: Format
    phase: TournamentPhase
    organiser: str
    organiser_name: str
    round: int
    starts_in_ms: int | None
    closes_in_ms: int | None
    finished_at: str | None
    deal_count: int
    entrants: int
    seats: int
    private: bool
    club: str | None = None
    called_off: bool = False
    # The rest is about the caller.
    official: bool = False
    status: EntrantStatus | None = None
    to_play: int = 0  # How many deals `next_deal` could begin or resume now.
    rank: int | None = None  # Once it has finished.
    tied: bool = False  # Somebody else has that rank too.
    rival: str | None = None  # In a tournament of two seats, the other entrant's name.


class TournamentList(Struct, frozen=True):
    tournaments: list[TournamentSummary]  # The caller's own come first.
