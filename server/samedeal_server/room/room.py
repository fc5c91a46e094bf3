"""A room: a command and the time go in; writes, messages and the next deadline come out."""

from samedeal_protocol.errors import Refused
from samedeal_protocol.events import AudienceEvent, Event, GhostsEvent, GoneEvent, Phase
from samedeal_protocol.replies import InRoom, Ok, Player, RoomSummary
from samedeal_protocol.requests import (
    Join,
    Leave,
    RaceRequest,
    Remove,
    RoomRequest,
    Watch,
)
from samedeal_server.base.limits import Limits
from samedeal_server.room import description, lobby
from samedeal_server.room import step as steps
from samedeal_server.room.crowd import Crowd
from samedeal_server.room.hosted_race import HostedRace
from samedeal_server.room.journal import Append, DropRoom, SavedRoom, SaveRoom
from samedeal_server.room.race import Race
from samedeal_server.room.step import Ask, CatchUp, Command, FetchDeal, Now, Send, Step

HELLO_FIRST = "Say `hello` first: only watching and reading work without it"


class Room:
    def __init__(
        self, saved: SavedRoom, limits: Limits, now: Now, starts_at: int | None = None
    ) -> None:
        """`starts_at` is as in `Race.from_journal`."""
        self.state = saved.state
        self.closed = False
        self.crowd = Crowd()
        self.latest: HostedRace | None = None
        self.running: HostedRace | None = None  # The latest race, until it is over.
        self.deadline = now.steady_ms  # The steady time at which it next needs a Tick.
        self._limits = limits
        self._changed_at = now.steady_ms
        if saved.entries:
            race = Race.from_journal(saved.entries, now, starts_at)
            self.latest = self.running = HostedRace(race, self.state, self.crowd)
        elif saved.record:
            self.latest = HostedRace(Race.from_record(saved.record), self.state, self.crowd)

    @property
    def phase(self) -> Phase:
        if self.running:
            return "racing" if self.running.race.begun else "countdown"
        state = self.state
        again = state.started or any(state.members[id].ready for id in lobby.people(state))
        return "finished" if self.latest and not again else "lobby"

    @property
    def wants_deal(self) -> bool:
        return not self.running and not self.closed and lobby.all_set(self.state)

    def summary(self) -> RoomSummary:
        return description.summarise(self.state, self.phase, self.crowd)

    def shows(self, player: str) -> bool:
        """Whether the player is a member, an entrant of the latest race, or a ghost."""
        preset = self.state.preset
        return (
            player in self.state.members
            or (self.latest is not None and player in self.latest.race.entrants)
            or (preset is not None and any(ghost.player == player for ghost in preset.ghosts))
        )

    def rename(self, player: Player) -> bool:
        """Returns whether the room showed that player otherwise."""
        if self.latest and player.id in self.latest.race.entrants:
            self.latest.race.entrants[player.id] = player
        return lobby.rename(self.state, player)

    def open(self, now: Now) -> Step:
        """The first step of a new room."""
        step = Step(reply=InRoom(self.state.code))
        self._save(now, step)
        self._pass_time(now, step)
        return step

    def resume(self, now: Now) -> Step:
        """The first step of a room that was read back."""
        step = self.handle(steps.Tick(), now)
        if self.running:
            self.running.ask_for_help(step)
        elif self.wants_deal:
            step.jobs += (FetchDeal(),)
        return step

    def handle(self, command: Command, now: Now) -> Step:
        step = Step()
        # Time comes first, so that a move which arrives after the limit finds the race over.
        if now.steady_ms >= self.deadline:
            self._pass_time(now, step)
        try:
            if self.closed:
                raise Refused("not_found", f"Room {self.state.code} has closed")
            if type(command) is not Ask:
                self._obey(command, now, step)
            elif isinstance(command.request, RaceRequest):
                self._play(command, command.request, now, step)
            else:
                self._answer(command, now, step)
        except Refused as refusal:
            step.reply = refusal
        self._pass_time(now, step)
        return step

    def _answer(self, ask: Ask, now: Now, step: Step) -> None:
        player, request = ask.player, ask.request
        if isinstance(request, Watch):
            step.reply, step.watch = InRoom(self.state.code), True
            self._catch_up(CatchUp(player.id if player else None, watching=True), now, step)
        elif isinstance(request, Leave):
            step.reply, step.watch = Ok(), False
            if player and player.id in self.state.members:
                self._unseat(player.id, "left", "You left the room", now, step)
        elif player is None:
            raise Refused("unauthorized", HELLO_FIRST)
        elif isinstance(request, RoomRequest):
            self._arrange(player, request, ask.node, now, step)

    def _obey(self, command: Command, now: Now, step: Step) -> None:
        members = self.state.members
        match command:
            case CatchUp() if command.watching or command.player in members:
                self._catch_up(command, now, step)
            case steps.Presence(player, online, node) if player in members:
                if self.crowd.mark(player, node, online=online):
                    self._announce(now, step)
            case steps.Audience(watching, node):
                self.crowd.count(node, watching, now)
            case steps.NodeLost(node) if self.crowd.lose(node, now):
                self._announce(now, step)
            case steps.Changed(account, ousted):
                if self.rename(account):
                    self._save(now, step)
                if ousted and account.id in members:
                    self._unseat(account.id, "removed", "Your account is closed", now, step)
            case steps.DealCame() if self.wants_deal:
                self._count_down(command, now, step)
            case steps.DeadEndProved(player, proof) if self.running:
                self.running.dead_ends.tell(player, proof, step)

    def _play(self, ask: Ask, request: RaceRequest, now: Now, step: Step) -> None:
        hosted = self.latest
        if ask.player is None:
            raise Refused("unauthorized", HELLO_FIRST)
        if hosted is None or hosted.race.id != request.race:
            raise Refused("not_playing", "That race is over")
        player = ask.player.id
        echo = not ask.alone or self.crowd.elsewhere(player, ask.node)
        hosted.answer(player, request, now, step, self._limits.moves_per_game, echo)

    def _arrange(
        self, player: Player, request: RoomRequest, node: int, now: Now, step: Step
    ) -> None:
        state, racing = self.state, self.running is not None
        if isinstance(request, Join):
            if player.id in state.members:
                self._catch_up(CatchUp(player.id), now, step)
            else:
                lobby.seat(state, player, racing=racing)
                self.crowd.mark(player.id, node, online=True)
                self._save(now, step)
            step.reply, step.watch = InRoom(state.code), False  # A player is no spectator.
            return
        if isinstance(request, Remove):
            lobby.bar(state, player, request.player, racing=racing)
            self._unseat(request.player, "removed", "The host removed you from the room", now, step)
        elif lobby.arrange(state, player, request, racing=racing):
            self._save(now, step)
        step.reply = Ok()

    def _unseat(self, player: str, reason: str, message: str, now: Now, step: Step) -> None:
        if self.running and player in self.running.broadcast.playing:
            self.running.stop(player, now, step)
            self._pass_time(now, step)  # If that ends the race, the leaver hears the result too.
        if self.running and lobby.people(self.state) == [player]:
            self.running.stop_all(now, step)  # Only bots are left, or the countdown is.
            self._finish(now, step)
        del self.state.members[player]
        self.crowd.forget(player)
        if self.latest:
            self.latest.broadcast.member_left()
        step.sends.append(Send(GoneEvent(self.state.code, reason, message), (player,)))
        if lobby.people(self.state):
            self._save(now, step)
        else:
            self._close("The room closed when its last player left", step)

    def _count_down(self, came: steps.DealCame, now: Now, step: Step) -> None:
        dealt = lobby.deal(self.state, came.race, came.deal, now)
        race = Race(dealt, now.steady_ms - dealt.ms)
        self.latest = self.running = HostedRace(race, self.state, self.crowd)
        step.writes.append(Append(came.race, 0, dealt))
        self._save(now, step)
        for event in self._ghosts():
            self._tell_all(event, step)

    def _pass_time(self, now: Now, step: Step) -> None:
        """Do whatever is due, and set the next deadline."""
        hosted, crowd = self.running, self.crowd
        if hosted is None:
            due = self._idle_at
            if not self.closed and now.steady_ms >= due:
                self._close("The room closed after standing idle", step)
        elif now.steady_ms >= (due := hosted.deadline) or not hosted.broadcast.playing:
            self._move_race_on(hosted, now, step)
            due = hosted.deadline if self.running else self._idle_at
        if crowd.due is not None and now.steady_ms >= crowd.due:
            crowd.due = None
            if crowd.told != crowd.watching:
                crowd.told = crowd.watching
                self._tell_all(AudienceEvent(self.state.code, crowd.told), step)
        self.deadline = due if crowd.due is None else min(due, crowd.due)

    def _move_race_on(self, hosted: HostedRace, now: Now, step: Step) -> None:
        race = hosted.race
        if race.pulsed and now.steady_ms >= race.pulse_due and race.pulse(now, step):
            self._announce(now, step)
        if not race.begun and now.steady_ms >= race.starts_at:
            race.begun = True
            self._announce(now, step)
            hosted.begin(step)
        if race.begun and (not hosted.broadcast.playing or now.steady_ms >= race.ends_at):
            self._finish(now, step)
            self._save(now, step)
        else:
            hosted.broadcast.pass_time(now, step)

    @property
    def _idle_at(self) -> int:
        limits = self._limits
        patience_s = limits.idle_room_s if self.crowd.attended else limits.abandoned_room_s
        return self._changed_at + patience_s * 1000

    def _finish(self, now: Now, step: Step) -> None:
        assert self.running
        hosted, self.running = self.running, None
        step.writes.append(hosted.race.close(now, private=self.state.options.private))
        hosted.broadcast.finish(step)
        lobby.tally(self.state, hosted.race.standings())

    def _close(self, message: str, step: Step) -> None:
        self.closed = True
        step.writes.append(DropRoom(self.state.code))
        self._tell_all(GoneEvent(self.state.code, "closed", message), step)

    def _catch_up(self, who: CatchUp, now: Now, step: Step) -> None:
        self.crowd.watched |= who.watching
        race = self.latest.catch_up(who.player, watching=who.watching) if self.latest else ()
        step.for_asker += (self._event(now), *self._ghosts(), *race)

    def _ghosts(self) -> list[Event]:
        state = self.state
        if state.race and state.preset and state.preset.ghosts:
            return [GhostsEvent(state.race, state.preset.ghosts.copy())]
        return []

    def _save(self, now: Now, step: Step) -> None:
        step.writes.append(SaveRoom.of(self.state))
        step.saved = True
        if self.wants_deal:
            step.jobs += (FetchDeal(),)
        self._announce(now, step)

    def _announce(self, now: Now, step: Step) -> None:
        self._changed_at = now.steady_ms
        self._tell_all(self._event(now), step)

    def _tell_all(self, event: Event, step: Step) -> None:
        step.sends.append(Send(event, tuple(self.state.members), watchers=True))

    def _event(self, now: Now) -> Event:
        race = self.latest.race if self.latest else None
        return description.describe(self.state, self.phase, race, self.crowd, now)
