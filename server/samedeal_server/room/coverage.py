"""Who hears what of a race, and when."""

from collections.abc import Collection

from samedeal_protocol.events import Event, ProgressEvent
from samedeal_protocol.moves import DRAW
from samedeal_protocol.requests import Boards
from samedeal_protocol.standings import Standing
from samedeal_server.room.gate import Gate
from samedeal_server.room.race import Race
from samedeal_server.room.step import Now, Send, Step

# Changes of score are gathered for this long. The protocol promises them within 500 ms.
PROGRESS_DELAY_MS = 250
PROGRESS_WITHIN_MS = 440


class Coverage:
    """Racers hear only rivals' progress. Everybody else, ended seats included, is a spectator."""

    def __init__(self, race: Race, boards: Boards, members: Collection[str]) -> None:
        """`members` is the room's own collection, which changes as players leave."""
        self._race = race
        self._gate = Gate(race, boards)
        self._members = members
        self._told: dict[str, Standing] = {}
        self.progress_due: int | None = None
        self._sort_members()

    def begin(self, step: Step) -> None:
        race = self._race
        for player in self._members:
            step.sends.append(Send(race.board(player, race.seats[player]), (player,)))
        self._sort_members()
        for board in self._gate.boards():
            self._show(board, board.player, step)
        self.send_progress(step)

    def seat_changed(self, player: str, now: Now, step: Step) -> None:
        """The player moved or stopped."""
        seat = self._race.seats[player]
        if not self._race.begun:
            return
        plain_move = seat.playing and seat.moves[-1][1] != DRAW
        for event in self._gate.release(player if plain_move else None):
            self._show(event, event.player, step)
        if not seat.playing:
            self._sort_members()
            if self.playing:
                step.sends += [Send(board, (player,)) for board in self._gate.boards(but=player)]
        told = self._told.get(player)
        changed = told is None or (told.score, told.status) != (seat.score, seat.status)
        if changed and self.progress_due is None:
            self.progress_due = now.steady_ms + PROGRESS_DELAY_MS

    def member_left(self) -> None:
        self._sort_members()

    def pass_time(self, now: Now, step: Step) -> None:
        if self.progress_due is not None and now.steady_ms >= self.progress_due:
            self.send_progress(step)

    def send_progress(self, step: Step) -> None:
        self.progress_due = None
        rows = [row for row in self._race.standings() if _differs(row, self._told.get(row.player))]
        if rows:
            self._told.update((row.player, row) for row in rows)
            self._tell_all(ProgressEvent(self._race.id, rows), step)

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


def _differs(row: Standing, told: Standing | None) -> bool:
    return told is None or (row.rank, row.score, row.status) != (told.rank, told.score, told.status)
