"""What a player must hear of in the middle of something else: a round, or their own idleness."""

import time
from typing import NamedTuple

from samedeal_client import Client, Room
from samedeal_client.terminal.text.wording import clock, server_flag

_IDLE_WARNING_S = 30


class Alert(NamedTuple):
    topic: object  # It stays the same while a clock in the text runs.
    text: str


class Alerts:
    def __init__(self, client: Client, room: Room | None, tournament: str | None = None) -> None:
        """The player is looking at this room, or else at the table of this tournament."""
        self._client = client
        self._room = room
        self._tournament = room.state.tournament if room else tournament
        self._told_before = [each for each in client.reminders.values() if each.missed]
        self._last_move: tuple[str, int] | None = None
        self._moved_at = 0.0

    def current(self) -> Alert | None:
        """The most urgent. Call it after each change, because it also notices moves."""
        return self._idleness() or self._seat_elsewhere() or self._reminder()

    def _idleness(self) -> Alert | None:
        room = self._room
        race = room.race if room else None
        if not (room and room.state.idle_limit_s and race and race.playing and race.standing):
            return None
        last_move = (race.id, race.standing.move_count)
        if last_move != self._last_move:
            self._last_move, self._moved_at = last_move, time.monotonic()
        left = room.state.idle_limit_s - (time.monotonic() - self._moved_at)
        if left > _IDLE_WARNING_S or all(row.status == "playing" for row in race.standings):
            return None
        when = f"within {clock(left)}" if left > 0 else "now"
        return Alert(last_move, f"Others have ended. Move {when}, or the round may end without you")

    def _seat_elsewhere(self) -> Alert | None:
        for room in self._client.rooms:
            state, race = room.state, room.race
            elsewhere = room is not self._room and (
                self._room or state.tournament != self._tournament
            )
            if elsewhere and state.idle_limit_s and room.me and race and race.playing:
                join = f"samedeal join {state.tournament}{server_flag(self._client.address)}"
                return Alert(room.code, f"Your round {state.deal_number} has begun: {join}")
        return None

    def _reminder(self) -> Alert | None:
        busy = self._room and self._room.race and self._room.race.playing
        for code, each in self._client.reminders.items():
            if each in self._told_before or (code == self._tournament and not busy):
                continue
            # The name comes last, because a narrow screen cuts the end of the line.
            if each.missed:
                return Alert(
                    each, f"You missed round {each.round}, and can play it later: {each.name}"
                )
            if each.starts_in:
                return Alert(
                    each, f"Round {each.round} starts in {clock(each.starts_in)}: {each.name}"
                )
        return None
