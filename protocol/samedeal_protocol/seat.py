"""One player's game in a race: its moves, its score and how it ends."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from samedeal_protocol.board import Board
from samedeal_protocol.cards import Card
from samedeal_protocol.errors import IllegalMove, Refused
from samedeal_protocol.games import Game
from samedeal_protocol.moves import FOUNDATION, SPELLINGS, UNDO, Move
from samedeal_protocol.position import Position

Status = Literal["playing", "won", "lost", "done", "timeout"]

_ENDINGS = {
    "won": "you won",
    "lost": "no move is left",
    "done": "you stopped",
    "timeout": "time ran out",
}


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """What an accepted move led to. It is the reply to `move`."""

    seq: int
    progress: int
    status: Status
    stuck: bool
    can_undo: bool
    card: Card | None = None  # After a draw.
    undone: Move | None = None  # After an undo: the move taken back,
    returned: Card | None = None  # and its card, which `3-f` alone does not tell.


class Seat:
    __slots__ = (
        "_cards",
        "_latest",
        "_outcomes",
        "_position",
        "_progress",
        "_rises",
        "_undo",
        "board",
        "moves",
        "score",
        "seq",
        "status",
        "stuck",
        "time_ms",
        "times",
    )

    def __init__(self, game: Game, cards: Sequence[Card], *, undo: bool) -> None:
        self._position = Position(game, cards)
        self._cards = cards
        self._undo = undo
        self.board: Board = self._position.board
        self.seq = 0
        self.moves: list[Move] = []
        self.times: list[int] = []  # Of each move, in milliseconds since the start.
        # A resend is nearly always of the last move. All outcomes are kept only where there is a
        # stock, as spectators may then be shown moves long after they were made.
        self._latest: Outcome | None = None
        self._outcomes: list[Outcome] | None = [] if game.stock else None
        self.score = self._progress = self.board.progress
        self.time_ms = 0
        self._rises = [0, self.score]  # Each new score after its time. It is flat to save memory.
        self.status: Status = "playing"
        self.stuck = False
        self._judge(self.score)

    @property
    def playing(self) -> bool:
        return self.status == "playing"

    @property
    def unplayed(self) -> bool:
        """Whether it timed out without a move. Such a seat has no result, and ranks last."""
        return self.status == "timeout" and not self.seq

    @property
    def can_undo(self) -> bool:
        return self._undo and self.status == "playing" and bool(self.board.trail)

    @property
    def outcomes(self) -> list[Outcome]:
        """If they were not kept, they are worked out again and are kept from then on."""
        if self._outcomes is None:
            again = Seat(self.board.game, self._cards, undo=self._undo)
            self._outcomes = list(map(again.play, self.moves, self.times))
        return self._outcomes

    def curve(self) -> list[tuple[int, int]]:
        """Each new score after its time in milliseconds, from the start."""
        return list(zip(self._rises[::2], self._rises[1::2], strict=True))

    def outcome(self, seq: int) -> Outcome:
        """Of the move with this number."""
        return self._latest if self._latest and seq == self.seq else self.outcomes[seq - 1]

    def replay(self, moves: Sequence[Move], times: Sequence[int]) -> None:
        """Play a new seat's moves, but leave their outcomes until somebody asks for one.

        That takes less than half the time. Raises Refused, and then the seat is of no use.
        """
        if not self._undo and UNDO in moves:
            raise IllegalMove("Undo is off in this room")
        board, play, goal = self.board, self._position.play, self.board.game.goal
        self.moves, self.times = list(map(SPELLINGS.get, moves, moves)), list(times)
        self.seq, self._outcomes = len(moves), None
        for move, ms in zip(self.moves, times, strict=True):
            if self.score == goal:
                raise Refused("not_playing", f"Your game is over: {_ENDINGS['won']}")
            play(move)
            # Where there are foundations, only a move to one can raise the score.
            may_rise = move[-1] == FOUNDATION or not board.foundations
            if may_rise and (progress := board.progress) > self.score:
                self.score, self.time_ms = progress, ms
                self._rises += ms, progress
        self._progress = board.progress
        self._judge(self._progress)

    def play(self, move: Move, ms: int) -> Outcome:
        """Make the next move, `ms` after the start. Raises Refused, and then changes nothing."""
        if self.status != "playing":
            self.require_playing()
        board, undone, returned = self.board, None, None
        if move == UNDO:
            if not self._undo:
                raise IllegalMove("Undo is off in this room")
            if board.trail:
                undone, returned = board.trail[-1]
        # A game is held in memory, and there are few different moves.
        move = SPELLINGS.get(move, move)
        card = self._position.play(move)
        self.moves.append(move)
        self.times.append(ms)
        self.seq = seq = self.seq + 1
        # Where there are foundations, a move between piles leaves the progress as it was.
        if not (board.foundations and move[-1].isdigit()):
            self._progress = board.progress
        progress = self._progress
        if progress > self.score:
            self.score, self.time_ms = progress, ms
            self._rises += ms, progress
        self._judge(progress)
        outcome = self._latest = Outcome(
            seq, progress, self.status, self.stuck, self.can_undo, card, undone, returned
        )
        if self._outcomes is not None:
            self._outcomes.append(outcome)
        return outcome

    def require_playing(self) -> None:
        """Raises Refused, saying how the game ended, if it has."""
        if self.status != "playing":
            raise Refused("not_playing", f"Your game is over: {_ENDINGS[self.status]}")

    def stop(self) -> None:
        """The player stops or leaves."""
        self._end("lost" if self.stuck else "done")

    def time_out(self) -> None:
        self._end("timeout")

    def _end(self, status: Status) -> None:
        if self.playing:
            self.status, self.stuck = status, False

    def _judge(self, progress: int) -> None:
        self.stuck = False
        if progress == self.board.game.goal:
            self.status = "won"
        elif not self.board.can_move():
            self.stuck = self.can_undo
            if not self.stuck:
                self.status = "lost"
