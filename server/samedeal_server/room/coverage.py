"""Who hears what of a race, and when."""

from collections.abc import Collection

from samedeal_protocol.events import Event, ProgressEvent
from samedeal_protocol.moves import DRAW
from samedeal_protocol.requests import Boards
from samedeal_protocol.standings import Standing
from samedeal_server.room.gate import Gate
from samedeal_server.room.race import Race
from samedeal_server.room.step import Now, Send, Step

# A new score leaves within this long, which leaves time for its commit in the protocol's 500 ms.
PROGRESS_WITHIN_MS = 400
# The least time between two `progress` events. It grows with the room, as their cost does.
_GAP_MS = 100
_GAP_MS_FOR_EACH_SEAT = 2


class Coverage:
    """Racers hear only rivals' progress. Everybody else, ended seats included, is a spectator."""

    def __init__(self, race: Race, boards: Boards, members: Collection[str]) -> None:
        """`members` is the room's own collection, which changes as players leave."""
        self._race = race
        self._gate = Gate(race, boards)
        self._members = members
        self._told: dict[str, Standing] = {}
        self.progress_due: int | None = None
        self._changed_at = self._quiet_until = 0
        self._gap_ms = _GAP_MS + _GAP_MS_FOR_EACH_SEAT * len(race.seats)
        self._sort_members()

    def begin(self, step: Step) -> None:
        race = self._race
        for player in self._members:
            step.sends.append(Send(race.board(player, race.seats[player]), (player,)))
        self._sort_members()
        for board in self._gate.boards():
            self._show(board, board.player, step)
        self.send_progress(step)

    def seat_changed(self, player: str, now: Now, step: Step, *, moved: bool = False) -> None:
        """The player moved, or else stopped."""
        race = self._race
        if not race.begun:
            return
        seat = race.seats[player]
        move = race.moved(player, seat.seq) if moved else None
        if move:  # For the player's other connections.
            step.sends.append(Send(move, (player,), echo=False))
        if move and move.status == "playing" and move.move != DRAW:
            if self._gate.lets_through(player):
                self._show(move, player, step)
        else:
            for event in self._gate.release():
                self._show(event, event.player, step)
            if not seat.playing:
                self._sort_members()
                others = self._gate.boards(but=player) if self.playing else ()
                step.sends += [Send(board, (player,)) for board in others]
        if self.progress_due is None:
            told = self._told.get(player)
            if told is None or told.score != seat.score or told.status != seat.status:
                self._changed_at = now.steady_ms
                self.progress_due = max(now.steady_ms, self._quiet_until)

    def member_left(self) -> None:
        self._sort_members()

    def pass_time(self, now: Now, step: Step) -> None:
        if self.progress_due is not None and now.steady_ms >= self.progress_due:
            self._quiet_until = now.steady_ms + self._gap_ms
            self.send_progress(step, max(0, self._changed_at + PROGRESS_WITHIN_MS - now.steady_ms))

    def send_progress(self, step: Step, slack_ms: int = 0) -> None:
        self.progress_due = None
        if rows := self._race.standings(self._told):
            for row in rows:
                self._told[row.player] = row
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
            if player not in self.playing:
                events += self._gate.boards(but=player)
            events.append(ProgressEvent(race.id, race.standings()))
        if not self.playing:
            events.append(race.result())
        return events

    def _sort_members(self) -> None:
        self.playing = frozenset(p for p, seat in self._race.seats.items() if seat.playing)
        self._onlookers = tuple(p for p in self._members if p not in self.playing)

    def _show(self, event: Event, about: str, step: Step) -> None:
        step.sends.append(Send(event, self._onlookers, True, self.playing, about))

    def _tell_all(self, event: Event, step: Step) -> None:
        step.sends.append(Send(event, tuple(self._members), watchers=True))
