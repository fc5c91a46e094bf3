"""Does for tournaments whatever nobody asks for: it starts rounds, and notices changes.

No node owns a tournament. Each looks for those that are due, and `Changes` lets only one act.
"""

from dataclasses import dataclass, field
from functools import partial

from samedeal_server.base.clock import Clock
from samedeal_server.base.now import Now
from samedeal_server.base.signals import LONGEST_REST_MS, Signals
from samedeal_server.base.tasks import Tasks
from samedeal_server.hosting.attendance_check import Attendance, AttendanceCheck
from samedeal_server.room.house import is_house
from samedeal_server.storage.tournaments.tournaments import TournamentStore
from samedeal_server.tournament_rules import rounds
from samedeal_server.tournament_rules.state import State
from samedeal_server.tournament_rules.tournament import NewPlace, Tournament
from samedeal_server.tournaments.cache import TournamentCache
from samedeal_server.tournaments.changes import Changes
from samedeal_server.tournaments.chat import TournamentChat
from samedeal_server.tournaments.dealing import Dealing
from samedeal_server.tournaments.feeds import WARNING_MS, Feeds

_AT_MOST_EVERY_MS = 250
# After a restart or the loss of a node, a round waits this long for its entrants to reconnect.
RECONNECT_MS = 15_000


@dataclass(eq=False, kw_only=True)
class Scheduler:
    store: TournamentStore
    cache: TournamentCache
    changes: Changes
    dealing: Dealing
    feeds: Feeds
    chat: TournamentChat
    attendance_check: AttendanceCheck
    signals: Signals
    tasks: Tasks
    clock: Clock
    _seen: int = field(default=0, init=False)  # The latest version that the feeds have heard of.
    _near: dict[str, int] = field(default_factory=dict, init=False)  # When each is due, if soon.
    _started: Now = field(init=False)
    _node_lost_at: int | None = field(default=None, init=False)  # In steady time.

    async def start(self) -> None:
        self._started, self._seen = self.clock.now(), await self.store.latest_version()
        keep_up = partial(self.signals.keep_up, gap_ms=_AT_MOST_EVERY_MS)
        self.tasks.start(self, "Finding what is due", partial(keep_up, "tournaments", self._look))
        self.tasks.start(self, "Reminding newcomers", partial(keep_up, "presence", self._remind))

    async def _remind(self) -> None:
        for code in self._near:
            self.feeds.remind_newcomers(code)

    async def _look(self) -> int | None:
        """Returns the wall time at which a tournament is next due, or its entrants' warning is."""
        for code in self.cache.drop_unused():
            self.feeds.forget(code)
        now_ms = self.clock.now().wall_ms
        heads = await self.store.changed_or_due(self._seen, now_ms + WARNING_MS + LONGEST_REST_MS)
        near_before, self._near, moments = self._near, {}, []
        now_ms, seen_before = self.clock.now().wall_ms, self._seen
        for code, version, due_ms, _ in heads:
            self._seen = max(self._seen, version)
            if version > seen_before:
                self.chat.wake(code)
                self.feeds.wake(code)
            if due_ms is None:
                continue
            if due_ms > now_ms + WARNING_MS:
                moments.append(due_ms - WARNING_MS)
                continue
            self._near[code] = due_ms
            # Hundreds may be waiting for deals, and must not all be read again at each look.
            if near_before.get(code) != due_ms:
                self.feeds.wake(code)
            if due_ms <= now_ms:
                self.tasks.start(self, code, partial(self._do_what_is_due, code))
            # One that stays due is waiting for a room or a node, and is tried again.
            moments.append(due_ms if due_ms > now_ms else now_ms + _AT_MOST_EVERY_MS)
        return min(moments, default=None)

    async def _do_what_is_due(self, code: str) -> None:
        await self.changes.settle(code)
        async with self.cache.hold(code) as cached:
            players = cached.tournament.active()
        state = await self.store.state(code)
        await self.dealing.take_on(state)
        if rounds.is_due(state, self.clock.now().wall_ms):
            people = [player for player in players if not is_house(player)]
            attendance = await self.attendance_check.everywhere(people)
            if not self._waits_for_reconnections(state, people, attendance):
                absent = attendance.absent(people)
                await self.changes.apply(code, partial(_start_if_due, absent))
                self.feeds.wake(code)

    def _waits_for_reconnections(
        self, state: State, people: list[str], attendance: Attendance
    ) -> bool:
        now, started = self.clock.now(), self._started
        if not attendance.complete:
            self._node_lost_at = now.steady_ms
        if attendance.connected.issuperset(people):
            return False
        if state.created_ms < started.wall_ms and now.steady_ms < started.steady_ms + RECONNECT_MS:
            return True
        # A node may stay out of reach for long, and the round cannot wait for ever.
        late_ms = now.wall_ms - (rounds.next_at_ms(state) or 0)
        lost_at = self._node_lost_at
        recently = lost_at is not None and now.steady_ms < lost_at + RECONNECT_MS
        return recently and late_ms < 2 * RECONNECT_MS


def _start_if_due(
    absent: set[str], tournament: Tournament, new_place: NewPlace, now_ms: int
) -> None:
    if rounds.is_due(tournament.state, now_ms):
        rounds.start(tournament, absent, new_place, now_ms)
