"""A record played back. It must hold: see `verify`."""

from bisect import bisect_right
from typing import NamedTuple

from samedeal_protocol.games import GAMES
from samedeal_protocol.moves import Move
from samedeal_protocol.position import Position
from samedeal_protocol.records import Record, RecordedSeat
from samedeal_protocol.seat import Seat, Status


class TimedMove(NamedTuple):
    ms: int
    player: int  # An index into the record's players.
    move: Move


def curve_of(record: Record, row: RecordedSeat) -> list[tuple[int, int]]:
    """Each new score of this player after its time in milliseconds, from the start."""
    position = Position(GAMES[record.game], record.cards)
    curve = [(0, position.board.progress)]
    for ms, move in row.moves:
        position.play(move)
        if position.board.progress > curve[-1][1]:
            curve.append((ms, position.board.progress))
    return curve


def point_at(curve: list[tuple[int, int]], ms: float) -> tuple[int, int]:
    """The score that a curve has reached by then, after when it got there."""
    return curve[max(0, bisect_right(curve, ms, key=lambda point: point[0]) - 1)]


class Playback:
    """Every board of a race on one clock."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.game = GAMES[record.game]
        self.curves = [curve_of(record, row) for row in record.players]
        timeline = (
            TimedMove(ms, n, move) for n, row in enumerate(record.players) for ms, move in row.moves
        )
        self.timeline = sorted(timeline, key=lambda move: move.ms)
        self.length_ms = max(map(record.end_of, record.players), default=0)
        self.ms = 0.0
        self.played = 0
        self.seats = self._fresh_seats()

    def seek(self, ms: float) -> None:
        ms = max(0, min(ms, self.length_ms))
        self._go_to(bisect_right(self.timeline, ms, key=lambda move: move.ms))
        self.ms = ms

    def step(self, moves: int) -> None:
        """Forwards or back by so many moves, whoever made them. After the last comes the end."""
        if self.played + moves > len(self.timeline):
            self.seek(self.length_ms)
        else:
            self._go_to(max(0, self.played + moves))
            self.ms = self.timeline[self.played - 1].ms if self.played else 0

    def status(self, player: int) -> Status:
        """How this player's seat stood at the time that is shown."""
        row = self.record.players[player]
        ended = self.seats[player].seq == len(row.moves) and self.ms >= self.record.end_of(row)
        return row.status if ended else "playing"

    def _go_to(self, played: int) -> None:
        if played < self.played:
            self.played, self.seats = 0, self._fresh_seats()
        for ms, player, move in self.timeline[self.played : played]:
            self.seats[player].play(move, ms)
        self.played = played

    def _fresh_seats(self) -> list[Seat]:
        return [Seat(self.game, self.record.cards, undo=True) for _ in self.record.players]
