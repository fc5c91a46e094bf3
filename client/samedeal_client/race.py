"""One race, as a racer or a spectator sees it."""

import asyncio
import math
import time
from typing import Literal

from samedeal_client.link import Link
from samedeal_client.seat import OwnSeat, SeatView, follow, view_of
from samedeal_client.strategy import Strategy, moves_in
from samedeal_protocol.board import Board
from samedeal_protocol.errors import Refused, SamedealError
from samedeal_protocol.games import GAMES, Game
from samedeal_protocol.messages.racing import (
    BoardEvent,
    Claim,
    ClockEvent,
    DeadEndEvent,
    Done,
    GetRecord,
    Ghost,
    GhostsEvent,
    ProgressEvent,
    RaceEvent,
    ResultEvent,
)
from samedeal_protocol.messages.rooms import RoomEvent
from samedeal_protocol.messages.teaching import GetHint, Hint
from samedeal_protocol.moves import Move
from samedeal_protocol.replay import point_at
from samedeal_protocol.seat import Outcome, Status
from samedeal_protocol.standings import RatingChange, Standing, ranked


class Race:
    """Kept up to date by its client. Get one from `Room.next_race`."""

    def __init__(self, link: Link, me: str | None, id: str, room: RoomEvent) -> None:
        if room.game not in GAMES:
            raise SamedealError(f"This release does not know the game {room.game!r}: upgrade it")
        self.id = id
        self.game: Game = GAMES[room.game]
        self.commitment = room.commitment
        self.practice = room.practice  # It has hints and no clock, and counts for nothing.
        self.standings: list[Standing] = []
        self.rivals: dict[str, SeatView] = {}  # By player id, as far as the room shows them.
        self.over = False
        self.seed: str | None = None
        self.ratings: list[RatingChange] = []  # Once a rated race is over.
        self.unrated: str | None = None  # Why a quick match does not count, as a sentence.
        self.called_off = False  # Nobody moved in a quick match, so it is in nobody's history.
        self.credit_ms = 0  # How long your clock has stood still for drawn cards.
        self.lag_ms: int | None = None  # Your round trip, once the server has found it to matter.
        self._claimable = False
        self._ghosts: list[Ghost] = []
        self._dead_end: DeadEndEvent | None = None
        self._limit_s = room.limit_s
        self._link = link
        self._me = me
        self._undo = room.undo
        self._own: OwnSeat | None = None
        self._starts_at = self._left_at_start = 0.0
        self._out_of_reach = False  # No more events will come: the room moved on, or is gone.

    @property
    def begun(self) -> bool:
        # The server sends a racer's board before the first standings.
        return bool(self.standings)

    @property
    def starts_in(self) -> float:
        """Seconds of countdown left."""
        return max(0.0, self._starts_at - time.monotonic())

    @property
    def time_left(self) -> float:
        """Seconds until the limit."""
        return max(0.0, self._left_at_start - max(0.0, time.monotonic() - self._starts_at))

    @property
    def own_time(self) -> float:
        """Seconds on your own clock, which ranks you. It stands still while you wait for a card."""
        return max(0.0, self._limit_s - self.time_left - self.credit_ms / 1000)

    @property
    def standing(self) -> Standing | None:
        """Your own row. It can trail your board by half a second."""
        return next((row for row in self.standings if row.player == self._me), None)

    @property
    def status(self) -> Status | None:
        """How your seat stands, or None if you have none."""
        if self._own and self._own.confirmed.status != "playing":
            return self._own.confirmed.status
        return row.status if (row := self.standing) else None

    @property
    def playing(self) -> bool:
        return self.has_board and self.status == "playing" and not self._out_of_reach

    @property
    def has_board(self) -> bool:
        return self._own is not None

    @property
    def board(self) -> Board:
        """Your board, with the moves that are on their way. It is a snapshot: ask again later."""
        return self._seat.shown

    @property
    def foreseen(self) -> bool:
        """Whether `board` shows every move made. After a draw it must wait for the server."""
        return self._own is None or self._own.foreseen

    @property
    def unanswered(self) -> int:
        """How many of your moves the server has yet to answer."""
        return self._own.unanswered if self._own else 0

    @property
    def can_claim(self) -> bool:
        """Whether you have finished, and every person still in play is away."""
        finished = self.status not in (None, "playing")
        return finished and self._claimable and not (self.over or self._out_of_reach)

    @property
    def stuck(self) -> bool:
        """No move is legal, but you could undo."""
        return self.playing and self._seat.confirmed.stuck

    @property
    def dead_end(self) -> Literal["unless_undone", "final"] | None:
        """Set when the server has proved that no moves can raise your score."""
        proof = self._dead_end
        if proof is None or not self.playing:
            return None
        if proof.final:
            return "final"
        return "unless_undone" if self._seat.confirmed.last_undo <= proof.seq else None

    @property
    def ghosts(self) -> list[Standing]:
        """Those who played this deal before, such as a daily's house bots, as they stood by now."""
        now_ms = math.inf if self.over else self.own_time * 1000
        rows = []
        for ghost in self._ghosts:
            time_ms, score = point_at(ghost.curve, now_ms)
            ended_ms = ghost.curve[-1][0] if ghost.ended_ms is None else ghost.ended_ms
            status = ghost.status if now_ms >= ended_ms else "playing"
            rows.append(
                Standing(
                    player=ghost.player,
                    name=ghost.name,
                    bot=ghost.bot,
                    rank=0,
                    score=score,
                    time_ms=time_ms,
                    move_count=0,
                    status=status,
                )
            )
        return rows

    @property
    def can_undo(self) -> bool:
        return self.playing and self._seat.can_undo

    async def move(self, move: Move) -> Outcome:
        """Make a move. It shows on `board` at once, and this returns when the server has stored it.

        Concurrent calls are played in order. Raises Refused if the server says no. Once the move
        has been sent, cancelling does not take it back.
        """
        return await self.send(move)

    def send(self, move: Move) -> asyncio.Future[Outcome]:
        """As `move`, but made before this returns, so that the next can be chosen from `board`."""
        return self._seat.send(move)

    async def play(self, strategy: Strategy) -> None:
        """Ask the strategy for moves, and make them, until your game ends or it returns none.

        It is called in a thread, so the connection lives while it thinks. If it raises, or a move
        of its is refused, so does this, and your seat stays in play.
        """
        await self._link.changes.until(lambda: self.foreseen)
        while self.playing:
            moves = moves_in(await asyncio.to_thread(strategy, self.board.copy()))
            try:
                for move in moves:
                    await self.move(move)
            except Refused as refusal:
                if refusal.code != "not_playing":
                    raise
                return
            if self.playing and not moves:
                await self.done()

    async def hint(self) -> Hint:
        """In practice: what to do after the moves that you have made, and why."""
        await self._link.changes.until(lambda: not self.unanswered)
        return await self._link.send(GetHint(self.id))

    async def done(self) -> None:
        """Stop playing, and keep the score reached."""
        status = (await self._link.send(Done(self.id))).status
        if self._own:
            self._own.confirmed.status = status
            self._link.changes.announce()

    async def claim(self) -> None:
        """End the seats of those who are away, with their scores. See `can_claim`."""
        await self._link.send(Claim(self.id))

    async def result(self) -> list[Standing]:
        """Wait for the final standings. Raises Refused if you left and the race runs on."""
        await self._link.changes.until(lambda: self.over or self._out_of_reach)
        if not self.over:
            record = (await self._link.send(GetRecord(self.id))).record
            rating = (record.ratings, record.unrated, record.called_off)
            self._take(ResultEvent(self.id, record.standings(), record.seed, record.cards, *rating))
        return self.standings

    @property
    def _seat(self) -> OwnSeat:
        if self._own is None:
            why = "You have no seat in this race" if self.begun else "The race has not begun"
            raise Refused("not_playing", why)
        return self._own

    def _take_room(self, room: RoomEvent) -> None:
        self._claimable = room.can_claim
        if room.phase in ("countdown", "racing") and not self.over:
            self.unrated = room.unrated
        if room.time_left_ms is not None:
            self._starts_at = time.monotonic() + (room.starts_in_ms or 0) / 1000
            self._left_at_start = room.time_left_ms / 1000

    def _take(self, event: RaceEvent) -> None:
        if isinstance(event, BoardEvent) and event.player == self._me:
            self.credit_ms = event.credit_ms
        if isinstance(event, DeadEndEvent):
            self._dead_end = event
        elif isinstance(event, ClockEvent):
            self.credit_ms, self.lag_ms = event.credit_ms, event.lag_ms
        elif isinstance(event, GhostsEvent):
            self._ghosts = event.ghosts
        elif isinstance(event, ProgressEvent | ResultEvent):
            self.standings = ranked(
                {r.player: r for r in self.standings + event.standings}.values()
            )
            if isinstance(event, ResultEvent):
                self.over, self.seed, self.ratings = True, event.seed, event.ratings
                self.unrated, self.called_off = event.unrated, event.called_off
                row = self.standing
                if self._own and row and row.move_count > self._own.confirmed.seq:
                    self._own.resync()
        elif event.player != self._me:
            if isinstance(event, BoardEvent):
                self.rivals[event.player] = view_of(event, self.game)
            elif event.player in self.rivals:
                follow(self.rivals[event.player], event.move, event)
        elif self._own:
            self._own.take(event)
        elif isinstance(event, BoardEvent):
            self._own = OwnSeat(self._link, self.id, view_of(event, self.game), undo=self._undo)
