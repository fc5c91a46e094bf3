"""A race in its room: the play, together with who hears of it and what help it needs."""

from msgspec.structs import replace

from samedeal_protocol.events import Event
from samedeal_protocol.requests import MakeMove, RaceRequest
from samedeal_server.base.now import Now
from samedeal_server.room.broadcast import Broadcast
from samedeal_server.room.crowd import Crowd
from samedeal_server.room.dead_ends import DeadEnds
from samedeal_server.room.house import is_house
from samedeal_server.room.journal import RoomState
from samedeal_server.room.race import Race
from samedeal_server.room.step import DriveBot, Step


class HostedRace:
    __slots__ = ("broadcast", "dead_ends", "race")

    def __init__(self, race: Race, state: RoomState, crowd: Crowd) -> None:
        self.race = race
        self.broadcast = Broadcast(race, state.members, crowd)
        self.dead_ends = DeadEnds(race)

    @property
    def deadline(self) -> int:
        race, progress_due = self.race, self.broadcast.progress_due
        due = race.ends_at if race.begun else race.starts_at
        if progress_due is not None and progress_due < due:
            due = progress_due
        return min(due, race.pulse_due) if race.pulsed else due

    def begin(self, step: Step) -> None:
        self.broadcast.begin(step)
        self.ask_for_help(step)

    def ask_for_help(self, step: Step) -> None:
        for player in self.broadcast.playing if self.race.begun else ():
            if is_house(player):
                step.jobs += (DriveBot(self.race.id, player),)
            elif self.race.game.stock:
                self.dead_ends.consider(player, step)

    def answer(
        self,
        player: str,
        request: RaceRequest,
        now: Now,
        step: Step,
        max_moves: int | None,
        echo: bool,
    ) -> None:
        """With `echo`, a move is told to the player's other connections."""
        if self.race.answer(player, request, now, step, max_moves):
            if type(request) is MakeMove:
                self.broadcast.seat_moved(player, request.move, now, step, echo)
            else:
                self.broadcast.seat_stopped(player, now, step)
            if self.race.game.stock:
                self.dead_ends.consider(player, step)

    def stop(self, player: str, now: Now, step: Step) -> None:
        self.race.stop(player, now, step)
        self.broadcast.seat_stopped(player, now, step)

    def stop_all(self, now: Now, step: Step) -> None:
        for player in self.race.seats:
            self.race.stop(player, now, step)

    def catch_up(self, player: str | None, *, watching: bool) -> list[Event]:
        events = self.broadcast.catch_up(player, watching=watching)
        if player in self.broadcast.playing and player in self.dead_ends.told:
            events.append(replace(self.dead_ends.told[player], seq=self.race.seats[player].seq))
        return events
