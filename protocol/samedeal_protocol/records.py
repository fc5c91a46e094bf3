"""A finished race, whole: enough to replay it without the server."""

from typing import Final

from msgspec import Struct

from samedeal_protocol.cards import Card
from samedeal_protocol.deals import DealKind, Grade
from samedeal_protocol.moves import Move
from samedeal_protocol.seat import Status
from samedeal_protocol.standings import RatingChange, Standing

RECORD_FORMAT: Final = "samedeal.record/1"


class RecordedSeat(Struct, frozen=True):
    player: str
    name: str
    bot: bool
    rank: int
    score: int
    time_ms: int
    status: Status
    moves: list[tuple[int, Move]]  # Each with its milliseconds since the start.
    ended_ms: int | None = None  # When the seat ended. Older records do not say.
    voided: bool = False  # The operator has struck this result.
    # Once a result of the race is void, this is each other player's rank among those that stand.
    rank_after_void: int | None = None
    credit_ms: int = 0  # The wait for drawn cards, which the times leave out.
    # It timed out without a move, and so ranks last. Older records rank such a seat by its score.
    unplayed: bool = False


class Record(Struct, frozen=True, kw_only=True):
    format: str
    race: str
    game: str
    deal: DealKind
    started_at: str
    rated: bool
    seed: str
    cards: tuple[Card, ...]
    commitment: str
    undo: bool
    limit_s: int
    proof: tuple[Move, ...] | None
    players: list[RecordedSeat]  # Best first.
    grade: Grade | None = None
    known_deal: bool = False  # A person chose the deal, or it had been played before.
    daily: str | None = None  # The day, for a ranked attempt at a daily.
    ratings: list[RatingChange] = []
    unrated: str | None = None  # In a quick match that did not count: why, as a sentence.
    called_off: bool = False
    tournament: str | None = None
    deal_number: int | None = None  # Which of that tournament's deals it was.
    practice: bool = False  # Its player could ask for hints.

    def end_of(self, row: RecordedSeat) -> int:
        """When the seat ended or, if the record does not say, the earliest that it can have."""
        if row.ended_ms is not None:
            return row.ended_ms
        if row.status == "timeout" and not self.tournament:  # A round can end a seat early.
            return self.limit_s * 1000
        return row.moves[-1][0] if row.moves else 0

    def standings(self) -> list[Standing]:
        return [
            Standing(
                p.player,
                p.name,
                p.bot,
                p.rank,
                p.score,
                p.time_ms,
                len(p.moves),
                p.status,
                p.credit_ms,
                p.unplayed,
            )
            for p in self.players
        ]
