"""A room: a command and the time go in; writes, messages and the next deadline come out."""

from collections.abc import Iterable

from samedeal_protocol.errors import Refused
from samedeal_protocol.events import GoneEvent, Phase, RoomEvent, SeatedPlayer
from samedeal_protocol.replies import InRoom, Ok, Player, RoomSummary
from samedeal_protocol.requests import (
    Done,
    GetBoard,
    Join,
    Leave,
    MakeMove,
    RaceRequest,
    Ready,
    Remove,
    Start,
    Watch,
)
from samedeal_server.limits import Limits
from samedeal_server.room import lobby
from samedeal_server.room.coverage import Coverage
from samedeal_server.room.journal import Append, CloseRace, Dealt, DropRoom, SavedRoom, SaveRoom
from samedeal_server.room.race import Race
from samedeal_server.room.step import (
    Ask,
    CatchUp,
    Command,
    DealCame,
    DealOrder,
    Now,
    Presence,
    Send,
    Step,
)

HELLO_FIRST = "Say `hello` first: only watching and reading work without it"


class Room:
    def __init__(self, saved: SavedRoom, online: Iterable[str], limits: Limits, now: Now) -> None:
        self.state = saved.state
        self.closed = False
        self._online = set(online)
        self._limits = limits
        self._changed_at = now.steady_ms
        self._latest: tuple[Race, Coverage] | None = None
        self._open: tuple[Race, Coverage] | None = None  # The latest race, until it is over.
        if saved.entries:
            self._open = self._cover(Race.from_journal(saved.entries, now))
        elif saved.record:
            self._cover(Race.from_record(saved.record))

    @property
    def phase(self) -> Phase:
        if self._open:
            return "racing" if self._open[0].begun else "countdown"
        again = self.state.started or any(m.ready for m in self.state.members.values())
        return "finished" if self._latest and not again else "lobby"

    @property
    def deadline(self) -> int:
        """The steady time at which the room next needs a Tick."""
        if self._open:
            race, coverage = self._open
            if not race.begun:
                return race.starts_at
            due = coverage.progress_due
            return race.ends_at if due is None else min(due, race.ends_at)
        patience_s = self._limits.idle_room_s if self._online else self._limits.abandoned_room_s
        return self._changed_at + patience_s * 1000

    @property
    def order(self) -> DealOrder | None:
        """The deal that the room is waiting for, if it is."""
        if self._open or self.closed or not lobby.all_set(self.state):
            return None
        state = self.state
        return DealOrder(
            state.options.game, state.options.deal, None if state.races else state.seed
        )

    def summary(self) -> RoomSummary:
        state, options = self.state, self.state.options
        host = lobby.host_of(state).name
        return RoomSummary(
            state.code, options.game, self.phase, host, len(state.members), options.seats
        )

    def open(self, now: Now) -> Step:
        """The first step of a new room."""
        step = Step(reply=InRoom(self.state.code))
        self._save(now, step)
        return step

    def handle(self, command: Command, now: Now) -> Step:
        step = Step()
        # Time comes first, so that a move which arrives after the limit finds the race over.
        self._pass_time(now, step)
        try:
            if self.closed:
                raise Refused("not_found", f"Room {self.state.code} has closed")
            self._obey(command, now, step)
        except Refused as refusal:
            step.reply = refusal
        self._pass_time(now, step)
        return step

    def _obey(self, command: Command, now: Now, step: Step) -> None:
        match command:
            case Ask(Player() as player, MakeMove() | GetBoard() | Done() as request):
                self._play(player, request, now, step)
            case Ask(player, Watch()):
                step.reply, step.watch = InRoom(self.state.code), True
                self._catch_up(CatchUp(player.id if player else None, watching=True), now, step)
            case Ask(player, Leave()):
                step.reply, step.watch = Ok(), False
                if player and player.id in self.state.members:
                    self._unseat(player.id, "left", "You left the room", now, step)
            case Ask(Player() as player, Join()):
                self._join(player, now, step)
            case Ask(Player() as player, Ready() | Start() | Remove() as request):
                self._arrange(player, request, now, step)
                step.reply = Ok()
            case Ask():
                raise Refused("unauthorized", HELLO_FIRST)
            case CatchUp() if command.watching or command.player in self.state.members:
                self._catch_up(command, now, step)
            case Presence(player_id, online) if player_id in self.state.members:
                if online != (player_id in self._online):
                    self._online ^= {player_id}
                    self._announce(now, step)
            case DealCame() if self.order:
                self._count_down(command, now, step)

    def _play(self, player: Player, request: RaceRequest, now: Now, step: Step) -> None:
        if self._latest is None or self._latest[0].id != request.race:
            raise Refused("not_playing", "That race is over")
        race, coverage = self._latest
        written = len(step.writes)
        race.answer(player.id, request, now, step, self._limits.moves_per_game)
        if len(step.writes) > written:
            coverage.seat_changed(player.id, now, step)

    def _join(self, player: Player, now: Now, step: Step) -> None:
        if player.id in self.state.members:
            self._catch_up(CatchUp(player.id), now, step)
        else:
            lobby.seat(self.state, player, racing=self._open is not None)
            self._online.add(player.id)
            self._save(now, step)
        step.reply = InRoom(self.state.code)

    def _arrange(
        self, player: Player, request: Ready | Start | Remove, now: Now, step: Step
    ) -> None:
        state = self.state
        member = lobby.require_member(state, player)
        if isinstance(request, Remove):
            lobby.require_host(state, player, "remove a player")
            if self._open:
                raise Refused("forbidden", "A player cannot be removed once the race has begun")
            lobby.bar(state, player, request.player)
            self._unseat(request.player, "removed", "The host removed you from the room", now, step)
        elif request.races not in (None, state.races):
            pass  # Meant for a race that has been run.
        elif isinstance(request, Start):
            lobby.require_host(state, player, "start the race")
            if not self._open:
                state.started = True
                self._save(now, step)
        elif self._open and not request.ready:
            raise Refused("forbidden", "The race has begun: stop or leave instead")
        elif not self._open and member.ready != request.ready:
            member.ready = request.ready
            self._save(now, step)

    def _unseat(self, player: str, reason: str, message: str, now: Now, step: Step) -> None:
        if self._open and player in self._open[1].playing:
            race, coverage = self._open
            race.stop(player, now, step)
            coverage.seat_changed(player, now, step)
            self._pass_time(now, step)  # If that ends the race, the leaver hears the result too.
        del self.state.members[player]
        self._online.discard(player)
        if self._latest:
            self._latest[1].member_left()
        step.sends.append(Send(GoneEvent(self.state.code, reason, message), (player,)))
        if self.state.members:
            self._save(now, step)
        else:
            if self._open:  # Everybody left during the countdown.
                self._finish(now, step)
            self._close("The room closed when its last player left", step)

    def _count_down(self, came: DealCame, now: Now, step: Step) -> None:
        state, options = self.state, self.state.options
        wait_ms = options.countdown_s * 1000
        entrants = [member.player for member in state.members.values()]
        rules = (options.game, options.undo, options.limit_s)
        dealt = Dealt(-wait_ms, now.wall_ms, came.race, *rules, came.deal, entrants)
        self._open = self._cover(Race(dealt, now.steady_ms + wait_ms))
        state.race, state.started = came.race, False
        step.writes.append(Append(came.race, 0, dealt))
        self._save(now, step)

    def _pass_time(self, now: Now, step: Step) -> None:
        if self._open:
            race, coverage = self._open
            if not race.begun and now.steady_ms >= race.starts_at:
                race.begun = True
                self._announce(now, step)
                coverage.begin(step)
            if race.begun and (not coverage.playing or now.steady_ms >= race.ends_at):
                self._finish(now, step)
                self._save(now, step)
            elif coverage.progress_due is not None and now.steady_ms >= coverage.progress_due:
                coverage.send_progress(step)
        elif not self.closed and now.steady_ms >= self.deadline:
            self._close("The room closed after standing idle", step)

    def _finish(self, now: Now, step: Step) -> None:
        assert self._open
        (race, coverage), self._open = self._open, None
        for seat in race.seats.values():
            seat.time_out()
        step.writes.append(CloseRace(race.record(), now.wall_ms))
        coverage.finish(step)
        lobby.tally(self.state, race.standings())

    def _close(self, message: str, step: Step) -> None:
        self.closed = True
        step.writes.append(DropRoom(self.state.code))
        gone = GoneEvent(self.state.code, "closed", message)
        step.sends.append(Send(gone, tuple(self.state.members), watchers=True))

    def _cover(self, race: Race) -> tuple[Race, Coverage]:
        self._latest = race, Coverage(race, self.state.options.boards, self.state.members)
        return self._latest

    def _catch_up(self, who: CatchUp, now: Now, step: Step) -> None:
        step.for_asker.append(self._event(now))
        if self._latest:
            step.for_asker += self._latest[1].catch_up(who.player, watching=who.watching)

    def _save(self, now: Now, step: Step) -> None:
        step.writes.append(SaveRoom.of(self.state))
        self._announce(now, step)

    def _announce(self, now: Now, step: Step) -> None:
        self._changed_at = now.steady_ms
        step.sends.append(Send(self._event(now), tuple(self.state.members), watchers=True))

    def _event(self, now: Now) -> RoomEvent:
        state, options, phase = self.state, self.state.options, self.phase
        race = self._latest[0] if self._latest and phase != "lobby" else None
        starts_in = time_left = None
        if race and self._open:
            starts_in = max(0, race.starts_at - now.steady_ms)
            time_left = max(0, race.ends_at - now.steady_ms - starts_in)
        return RoomEvent(
            room=state.code,
            game=options.game,
            phase=phase,
            host=lobby.host_of(state).id,
            players=[
                SeatedPlayer(id, m.player.name, m.player.bot, m.ready, id in self._online, m.wins)
                for id, m in state.members.items()
            ],
            seats=options.seats,
            deal=options.deal,
            known_deal=state.seed is not None and state.races == int(phase == "finished"),
            limit_s=options.limit_s,
            countdown_s=options.countdown_s,
            undo=options.undo,
            private=options.private,
            boards=options.boards,
            races=state.races,
            waiting=lobby.waiting_for(state) if phase == "lobby" else None,
            race=race.id if race else None,
            commitment=race.commitment if race else None,
            starts_in_ms=starts_in,
            time_left_ms=time_left,
        )
