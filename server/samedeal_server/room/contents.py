"""What a room holds, and what can be told from that without changing it."""

from collections.abc import Iterator, Mapping

from samedeal_protocol.messages.racing import GhostsEvent
from samedeal_protocol.messages.rooms import Phase
from samedeal_protocol.messages.tournaments import RoundEvent
from samedeal_protocol.messages.unions import Event
from samedeal_server.base.limits import Limits
from samedeal_server.base.now import Now
from samedeal_server.base.refusals import no_hints
from samedeal_server.room import lobby, readiness
from samedeal_server.room.crowd import Crowd
from samedeal_server.room.journal import Line, RoomState, SavedRoom
from samedeal_server.room.policy import policy_of
from samedeal_server.room.racing import reading_back
from samedeal_server.room.racing.hosted_race import HostedRace
from samedeal_server.room.racing.race import Race
from samedeal_server.room.racing.ratings import Ratings
from samedeal_server.room.step import PracticeGame

_NOBODY: frozenset[str] = frozenset()


def _position(race: Race) -> tuple[str, int]:
    return race.id, sum(seat.seq for seat in race.seats.values())


class Contents:
    __slots__ = (
        "anybody_offline",
        "changed_at",
        "closed",
        "crowd",
        "deadline",
        "interrupted",
        "latest",
        "limits",
        "lines",
        "lines_said",
        "missing_lines",
        "ratings",
        "running",
        "state",
        "told_claimable",
    )

    def __init__(self, state: RoomState, limits: Limits, now: Now) -> None:
        self.state = state
        self.limits = limits
        self.deadline = now.steady_ms  # The steady time at which it next needs a Tick.
        self.closed = False
        self.crowd = Crowd()
        self.latest: HostedRace | None = None
        self.running: HostedRace | None = None  # The latest race, until it is over.
        # The race that the server last kept its players from, and how many moves it had then.
        self.interrupted: tuple[str, int] | None = None
        self.ratings = Ratings()
        self.changed_at = now.steady_ms  # A room that stands unchanged for long is closed.
        self.anybody_offline = False
        self.told_claimable = False  # What the last `room` event said in `can_claim`.
        self.lines: list[Line] = []
        self.lines_said = 0
        self.missing_lines = _NOBODY  # Lines are held from these.

    def read_back(
        self, saved: SavedRoom, now: Now, starts: Mapping[int, int] | None = None
    ) -> Iterator[None]:
        """Replay the stored race. That can take seconds, so it pauses after each short part.

        Give the race's `starts` if this process ran it before.
        """
        policy = policy_of(self.state)
        if saved.entries:
            race = yield from reading_back.from_journal(saved.entries, now, starts, policy)
            self.latest = self.running = HostedRace(race, self.state, self.crowd)
            self.note_interruption()
        elif record := saved.record:
            race = reading_back.from_record(record, policy)
            for row, moves in zip(record.players, saved.recorded_moves, strict=True):
                reading_back.restore(race, row, moves)
                yield
            self.latest = HostedRace(race, self.state, self.crowd)
            if record.ratings:
                self.ratings[record.race] = record.ratings
        self.lines = list(saved.lines)
        self.lines_said = self.lines[-1].number if self.lines else 0
        self.missing_lines = self.in_play if self.lines else _NOBODY

    def note_interruption(self) -> None:
        if self.running:
            self.interrupted = _position(self.running.race)

    def stands_interrupted(self, race: Race) -> bool:
        """Whether nobody has moved since the server last kept the players from this race."""
        return self.interrupted == _position(race)

    @property
    def in_play(self) -> frozenset[str]:
        return self.running.broadcast.playing if self.running else _NOBODY

    @property
    def named(self) -> set[str]:
        """Everybody whose name appears anywhere in the room."""
        state = self.state
        return {
            *state.members,
            *([state.host.id] if state.host else ()),
            *state.casters,
            *state.officials,
            *state.removed,
            *(ghost.player for ghost in (state.preset.ghosts if state.preset else ())),
            *(self.latest.race.entrants if self.latest else ()),
            *(line.player.id for line in self.lines),
        }

    @property
    def present(self) -> int:
        """How many of its people are connected. A host with no seat is there by watching."""
        return self.crowd.connected + (1 if self.state.host and self.crowd.watching else 0)

    @property
    def phase(self) -> Phase:
        if self.running:
            return "racing" if self.running.race.begun else "countdown"
        state = self.state
        again = state.started or any(state.members[id].ready for id in lobby.people(state))
        return "finished" if self.latest and not again else "lobby"

    @property
    def wants_deal(self) -> bool:
        return not self.running and not self.closed and readiness.all_set(self.state, self.crowd)

    @property
    def claimable(self) -> bool:
        return self.running is not None and self.running.can_claim(self.crowd.absences.away)

    def practice_game(self, player: str, race_id: str) -> PracticeGame:
        """Raises Refused unless that is the player's latest game, and is practice."""
        race = self.latest.race if self.latest else None
        if not (race and race.id == race_id and race.policy.practice and player in race.seats):
            raise no_hints()
        seat = race.seats[player]
        return PracticeGame(race.game.name, race.dealt.deal, tuple(seat.moves), seat.playing)

    def ghosts(self) -> list[Event]:
        state = self.state
        if state.race and state.preset and state.preset.ghosts:
            return [GhostsEvent(state.race, state.preset.ghosts.copy())]
        return []

    def round_call(self) -> list[Event]:
        """What tells the players of a heat that they have a seat in it."""
        heat = self.state.options.tournament
        return (
            [RoundEvent(heat.code, heat.deal, self.state.code)] if heat and not heat.alone else []
        )
