"""A room: a command and the time go in; writes, messages and the next deadline come out."""

from collections.abc import Mapping
from typing import assert_never

from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.events import (
    AudienceEvent,
    Event,
    GhostsEvent,
    GoneEvent,
    Phase,
    ResultEvent,
)
from samedeal_protocol.replies import InRoom, Ok, Player, RoomSummary
from samedeal_protocol.requests import (
    AddBot,
    Join,
    Leave,
    RaceRequest,
    Ready,
    Remove,
    RoomRequest,
    Start,
    Watch,
)
from samedeal_protocol.standings import RatingChange
from samedeal_server.base.limits import Limits
from samedeal_server.base.now import Now
from samedeal_server.base.refusals import hello_first
from samedeal_server.room import description, lobby
from samedeal_server.room import step as steps
from samedeal_server.room.crowd import Crowd
from samedeal_server.room.hosted_race import HostedRace
from samedeal_server.room.journal import Append, DropRoom, SavedRoom, SaveRoom
from samedeal_server.room.policy import policy_of
from samedeal_server.room.race import Race
from samedeal_server.room.step import Ask, CatchUp, Command, FetchDeal, News, Send, Step


class Room:
    def __init__(
        self, saved: SavedRoom, limits: Limits, now: Now, starts_at: int | None = None
    ) -> None:
        """Give `starts_at`, in steady time, if this process ran the saved race before."""
        self.state = saved.state
        self.closed = False
        self.crowd = Crowd()
        self.latest: HostedRace | None = None
        self.running: HostedRace | None = None  # The latest race, until it is over.
        self.deadline = now.steady_ms  # The steady time at which it next needs a Tick.
        # How each rated race that has closed here changed its players' ratings.
        self.ratings: dict[str, list[RatingChange]] = {}
        self._limits = limits
        self._changed_at = now.steady_ms
        policy = policy_of(self.state)
        if saved.entries:
            race = Race.from_journal(saved.entries, now, starts_at, policy)
            self.latest = self.running = HostedRace(race, self.state, self.crowd)
        elif saved.record:
            self.latest = HostedRace(Race.from_record(saved.record, policy), self.state, self.crowd)
            if saved.record.ratings:
                self.ratings[saved.record.race] = saved.record.ratings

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
            if not isinstance(command, Ask):
                self._take_news(command, now, step)
            elif isinstance(command.request, RaceRequest):
                self._play(command, command.request, now, step)
            else:
                self._answer(command, command.request, now, step)
        except Refused as refusal:
            step.reply = refusal
        self._pass_time(now, step)
        return step

    def add_ratings(self, step: Step, committed: Mapping[str, list[RatingChange]]) -> None:
        """Complete a step's `result` events, once its commit has said how ratings changed.

        Ratings depend on other races too, so only the store can work them out.
        """
        self.ratings |= {race: committed[race] for race in self.ratings if race in committed}

        def rated(event: Event) -> Event:
            if isinstance(event, ResultEvent) and event.race in self.ratings:
                return replace(event, ratings=self.ratings[event.race])
            return event

        step.for_asker = tuple(map(rated, step.for_asker))
        for send in step.sends:
            send.event = rated(send.event)

    def _answer(self, ask: Ask, request: RoomRequest, now: Now, step: Step) -> None:
        player = ask.player
        if isinstance(request, Watch):
            step.reply, step.watch = InRoom(self.state.code), True
            self._catch_up(CatchUp(player.id if player else None, watching=True), now, step)
        elif isinstance(request, Leave):
            step.reply, step.watch = Ok(), False
            if player and player.id in self.state.members:
                self._unseat(player.id, "left", "You left the room", now, step)
        elif player is None:
            raise hello_first()
        elif isinstance(request, Join):
            self._join(player, ask.node, now, step)
        else:
            self._arrange(player, request, now, step)

    def _take_news(self, news: News, now: Now, step: Step) -> None:
        members = self.state.members
        match news:
            case CatchUp():
                if news.watching or news.player in members:
                    self._catch_up(news, now, step)
            case steps.Presence(player, online, node):
                if player in members and self.crowd.mark(player, node, online=online):
                    self._announce(now, step)
            case steps.Audience(watching, node):
                self.crowd.count(node, watching, now)
            case steps.NodeLost(node):
                if self.crowd.lose(node, now):
                    self._announce(now, step)
            case steps.Changed(account, ousted):
                if self.rename(account):
                    self._save(now, step)
                if ousted and account.id in members:
                    self._unseat(account.id, "removed", "Your account is closed", now, step)
            case steps.DealCame():
                if self.wants_deal:
                    self._count_down(news, now, step)
            case steps.DeadEndProved(player, proof):
                if self.running:
                    self.running.dead_ends.tell(player, proof, step)
            case steps.Tick():
                pass  # Every command lets time pass, and this one is for nothing else.
            case _:
                assert_never(news)

    def _play(self, ask: Ask, request: RaceRequest, now: Now, step: Step) -> None:
        hosted = self.latest
        if ask.player is None:
            raise hello_first()
        if hosted is None or hosted.race.id != request.race:
            raise Refused("not_playing", "That race is over")
        player = ask.player.id
        echo = not ask.alone or self.crowd.elsewhere(player, ask.node)
        hosted.answer(player, request, now, step, self._limits.moves_per_game, echo)

    def _join(self, player: Player, node: int, now: Now, step: Step) -> None:
        if player.id in self.state.members:
            self._catch_up(CatchUp(player.id), now, step)
        else:
            lobby.seat(self.state, player, racing=self.running is not None)
            self.crowd.mark(player.id, node, online=True)
            self._save(now, step)
        step.reply, step.watch = InRoom(self.state.code), False  # A player is no spectator.

    def _arrange(
        self, player: Player, request: Ready | Start | AddBot | Remove, now: Now, step: Step
    ) -> None:
        state, racing = self.state, self.running is not None
        match request:
            case Ready():
                if lobby.ready(state, player, request, racing=racing):
                    self._save(now, step)
            case Start():
                if lobby.start(state, player, request, racing=racing):
                    self._save(now, step)
            case AddBot():
                lobby.add_bot(state, player, request.strength, racing=racing)
                self._save(now, step)
            case Remove():
                lobby.bar(state, player, request.player, racing=racing)
                message = "The host removed you from the room"
                self._unseat(request.player, "removed", message, now, step)
            case _:
                assert_never(request)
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
        race = Race(dealt, now.steady_ms - dealt.ms, policy_of(self.state))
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
        step.writes.append(hosted.race.close(now))
        if hosted.race.rated:
            self.ratings[hosted.race.id] = []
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
