"""Boards as the client knows them: any player's as confirmed, and one's own as expected."""

import asyncio
from collections import deque
from dataclasses import dataclass
from functools import partial

from samedeal_client.link import Link
from samedeal_protocol.board import Board
from samedeal_protocol.errors import MalformedMove, Refused, SamedealError
from samedeal_protocol.games import Game
from samedeal_protocol.messages.racing import BoardEvent, GetBoard, MakeMove, MovedEvent
from samedeal_protocol.moves import DRAW, UNDO, Move
from samedeal_protocol.seat import Outcome, Status


@dataclass
class SeatView:
    """One player's board, as far as the server has shown it."""

    board: Board
    seq: int
    status: Status
    stuck: bool
    can_undo: bool
    last_move: Move | None = None
    last_undo: int = 0  # The `seq` of the latest undo, or of any move that may have been one.


def view_of(event: BoardEvent, game: Game) -> SeatView:
    board = event.board(game)
    return SeatView(
        board=board,
        seq=event.seq,
        status=event.status,
        stuck=event.stuck,
        can_undo=event.can_undo,
        last_move=None,
        last_undo=event.seq,
    )


def follow(view: SeatView, move: Move, outcome: Outcome | MovedEvent) -> None:
    """Apply the move if it is the next one. Others are repeats, or belong after a gap."""
    if outcome.seq != view.seq + 1:
        return
    if outcome.undone and outcome.returned:
        view.board.take_back(outcome.undone, outcome.returned)
        view.last_undo = outcome.seq
    else:
        view.board.play(move, outcome.card)
    view.seq, view.last_move = outcome.seq, move
    view.status, view.stuck, view.can_undo = outcome.status, outcome.stuck, outcome.can_undo


class OwnSeat:
    """Shows a move at once and lets the server judge it.

    The board shown is always the confirmed one with the unanswered moves on top, so a refusal
    needs no rollback of its own. A move whose result cannot be foreseen, such as a draw or one
    that looks illegal, is sent all the same, and later moves wait for its answer.
    """

    def __init__(self, link: Link, race: str, view: SeatView, *, undo: bool) -> None:
        self.confirmed = view
        self.shown = view.board.copy()
        self._link = link
        self._race = race
        self._undo = undo
        self._unanswered: list[MakeMove] = []
        self._foreseen = True
        self._held: deque[tuple[Move, asyncio.Future[Outcome]]] = deque()

    @property
    def foreseen(self) -> bool:
        return self._foreseen and not self._held

    @property
    def unanswered(self) -> int:
        return len(self._unanswered) + len(self._held)

    @property
    def can_undo(self) -> bool:
        if self._unanswered:
            return self._undo and bool(self.shown.trail)
        return self.confirmed.can_undo

    def send(self, move: Move) -> asyncio.Future[Outcome]:
        if not isinstance(move, str):
            raise MalformedMove(f"A move is a str, such as '3-7', not {type(move).__name__}")
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        answer.add_done_callback(lambda f: f.cancelled() or f.exception())  # Awaiting is optional.
        self._held.append((move, answer))
        self._release()
        return answer

    def take(self, event: BoardEvent | MovedEvent | Refused) -> None:
        """News of this seat that is not a reply to one of its moves."""
        if isinstance(event, MovedEvent):
            self._confirm(event.move, event)
        elif isinstance(event, BoardEvent):
            view = view_of(event, self.shown.game)
            if (view.seq, view.board) == (self.confirmed.seq, self.confirmed.board):
                view.board = self.confirmed.board  # It remembers what an undo would take back.
                view.last_undo = self.confirmed.last_undo
            self.confirmed = view
        self._rebuild()

    def resync(self) -> None:
        self._link.send(GetBoard(self._race), self.take)

    def _release(self) -> None:
        changes = self._link.changes
        while self._held and (self._foreseen or changes.failure):
            move, answer = self._held.popleft()
            if answer.cancelled():
                continue
            last = max([self.confirmed.seq, *(request.seq for request in self._unanswered[-1:])])
            request = MakeMove(self._race, last + 1, move)
            try:
                reply = self._link.send(request, partial(self._settle, request))
            except SamedealError as error:
                answer.set_exception(error)
                continue
            reply.add_done_callback(partial(self._pass_on, answer))
            self._unanswered.append(request)
            self._foresee(request)
        changes.announce()

    def _pass_on(self, answer: asyncio.Future[Outcome], reply: asyncio.Future[Outcome]) -> None:
        if not answer.cancelled():
            if error := reply.exception():
                answer.set_exception(error)
            else:
                answer.set_result(reply.result())
        if self._held:
            self._release()

    def _settle(self, request: MakeMove, reply: Outcome | Refused) -> None:
        self._unanswered.remove(request)
        if isinstance(reply, Outcome):
            self._confirm(request.move, reply)
        elif reply.code == "out_of_sync":
            self.resync()
        self._rebuild()

    def _confirm(self, move: Move, outcome: Outcome | MovedEvent) -> None:
        follow(self.confirmed, move, outcome)
        if outcome.seq > self.confirmed.seq:
            self.resync()

    def _rebuild(self) -> None:
        self.shown = self.confirmed.board.copy()
        self._foreseen = True
        for request in self._unanswered:
            if request.seq > self.confirmed.seq and self._foreseen:
                self._foresee(request)

    def _foresee(self, request: MakeMove) -> None:
        board = self.shown.copy()
        try:
            self._foreseen = request.move != DRAW and (self._undo or request.move != UNDO)
            if self._foreseen:
                board.play(request.move)
        except Refused:
            self._foreseen = False
        self.shown = board
