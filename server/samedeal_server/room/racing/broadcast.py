"""Who hears what of a race, and when."""

from collections.abc import Collection

from samedeal_protocol.messages.racing import BoardEvent, ProgressEvent
from samedeal_protocol.messages.unions import Event
from samedeal_protocol.moves import DRAW, Move
from samedeal_protocol.seat import Seat
from samedeal_server.base.now import Now
from samedeal_server.room.crowd import Crowd
from samedeal_server.room.racing.gate import Gate
from samedeal_server.room.racing.race import Mark, Race
from samedeal_server.room.step import Send, Step

# A new score leaves within this long, which leaves time for its commit in the protocol's 500 ms.
PROGRESS_WITHIN_MS = 400
# The least time between `progress` events, on average. It grows with the room, as their cost does.
_GAP_MS = 100
_GAP_MS_FOR_EACH_SEAT = 2
# After a lull this many may come closer together, which spares most races any timer.
_BURST = 3


class Broadcast:
    """Racers hear only rivals' progress. Everybody else, ended seats included, is a spectator."""

    def __init__(
        self, race: Race, members: Collection[str], crowd: Crowd, casters: Collection[str]
    ) -> None:
        """`members` and `casters` are the room's own collections, which change as people leave."""
        self._race = race
        self._gate = Gate(race)
        self._members = members
        self._crowd = crowd
        self._appointed = casters  # They are shown every move at once, past the gate.
        self._told: dict[str, Mark] = {}
        self.progress_due: int | None = None
        self._changed_at = self._quiet_until = 0
        self._gap_ms = _GAP_MS + _GAP_MS_FOR_EACH_SEAT * len(race.seats)
        self._sort_members()

    def begin(self, step: Step) -> None:
        race = self._race
        for player in self._members:
            step.sends.append(Send(race.board(player, race.seats[player]), (player,)))
        self._sort_members()
        if self._casters:
            step.sends += [Send(board, (), casters=self._casters) for board in self._live_boards()]
        for board in self._gate.boards():
            self._show(board, board.player, step)
        self.send_progress(step)

    def seat_moved(self, player: str, move: Move, now: Now, step: Step, echo: bool) -> None:
        """With `echo`, the player's other connections hear of it."""
        race = self._race
        seat = race.seats[player]
        if echo:
            step.sends.append(Send(race.moved(player, seat.seq), (player,), echo=False))
        if self._casters:
            step.sends.append(Send(race.moved(player, seat.seq), (), casters=self._casters))
        if seat.status != "playing" or move == DRAW:
            self._release(player, step)
        elif self._gate.lets_through(player, seat.seq) and (self._onlookers or self._crowd.watched):
            self._show(race.moved(player, seat.seq), player, step)
        self._note_progress(player, seat, now)

    def seat_stopped(self, player: str, now: Now, step: Step) -> None:
        if self._race.begun:
            self._release(player, step)
            self._note_progress(player, self._race.seats[player], now)
        else:
            self._race.release((player,), step)

    def row_changed(self, player: str, step: Step) -> None:
        """Something other than play has changed the player's row of the standings."""
        if self._told.pop(player, None):
            self.send_progress(step)

    def somebody_left(self) -> None:
        self._sort_members()

    def pass_time(self, now: Now, step: Step) -> None:
        if self.progress_due is not None and now.steady_ms >= self.progress_due:
            gap_ms = self._gap_ms
            self._quiet_until = max(
                self._quiet_until + gap_ms, now.steady_ms - (_BURST - 2) * gap_ms
            )
            self.send_progress(step, max(0, self._changed_at + PROGRESS_WITHIN_MS - now.steady_ms))

    def send_progress(self, step: Step, slack_ms: int = 0) -> None:
        self.progress_due = None
        if rows := self._race.standings(self._told):
            event = ProgressEvent(self._race.id, rows)
            step.sends.append(Send(event, tuple(self._members), True, slack_ms=slack_ms))

    def finish(self, step: Step) -> None:
        for event in self._gate.release():
            self._show(event, event.player, step)
        self._sort_members()
        self.send_progress(step)
        self._tell_all(self._race.result(), step)

    def catch_up(self, player: str | None, *, watching: bool) -> list[Event]:
        """The race so far, for one connection."""
        race = self._race
        if not race.begun:
            return []
        events: list[Event] = []
        if self.playing or watching:
            if player in race.seats:
                events.append(race.board(player, race.seats[player]))
            if player in self._casters:
                events += self._live_boards()
            elif player not in self.playing:
                events += self._gate.boards(but=player)
            events.append(ProgressEvent(race.id, race.standings()))
        if not self.playing:
            events.append(race.result())
        return events

    def _live_boards(self) -> list[BoardEvent]:
        return [self._race.board(player, seat) for player, seat in self._race.seats.items()]

    def _release(self, player: str, step: Step) -> None:
        """The player has drawn a card or has ended, so more may be shown."""
        for event in self._gate.release():
            self._show(event, event.player, step)
        if not self._race.seats[player].playing:
            self._race.release((player,), step)
            self._sort_members()
            others = self._gate.boards(but=player) if self.playing else ()
            step.sends += [Send(board, (player,)) for board in others]

    def _note_progress(self, player: str, seat: Seat, now: Now) -> None:
        if self.progress_due is not None:
            return
        told = self._told.get(player)
        if told is None or told[1] != seat.score or told[2] != seat.status:
            self._changed_at = now.steady_ms
            self.progress_due = max(now.steady_ms, self._quiet_until)

    def _sort_members(self) -> None:
        self._casters = tuple(self._appointed)
        self.playing = frozenset(p for p, seat in self._race.seats.items() if seat.playing)
        self._onlookers = tuple(p for p in self._members if p not in self.playing)
        self._barred = self.playing.union(self._casters) if self._casters else self.playing

    def _show(self, event: Event, about: str, step: Step) -> None:
        step.sends.append(Send(event, self._onlookers, True, self._barred, about))

    def _tell_all(self, event: Event, step: Step) -> None:
        step.sends.append(Send(event, tuple(self._members), watchers=True))
