"""Playing a race, following it, and reading its record."""

from typing import TypeAlias

from msgspec import Struct

from samedeal_protocol.board import Board
from samedeal_protocol.cards import Card
from samedeal_protocol.games import Game
from samedeal_protocol.messages.base import BaseRequest
from samedeal_protocol.moves import Move
from samedeal_protocol.records import Record
from samedeal_protocol.seat import Outcome, Status
from samedeal_protocol.standings import RatingChange, Standing


class Stopped(Struct, frozen=True):
    status: Status


class RecordReply(Struct, frozen=True):
    record: Record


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


class MakeMove(BaseRequest[Outcome], frozen=True, tag="move"):
    race: str
    seq: int
    move: str


class GetBoard(BaseRequest[BoardEvent], frozen=True, tag="board"):
    race: str


class Done(BaseRequest[Stopped], frozen=True):
    race: str


class Claim(BaseRequest[Stopped], frozen=True):
    """From a player who has finished: end the seats of those who are away, if nobody else plays."""

    race: str


class GetRecord(BaseRequest[RecordReply], frozen=True, tag="record"):
    race: str


RaceRequest: TypeAlias = MakeMove | GetBoard | Done | Claim
RaceEvent: TypeAlias = (
    BoardEvent | MovedEvent | ProgressEvent | ResultEvent | DeadEndEvent | GhostsEvent | ClockEvent
)
