"""Does for tournaments whatever nobody asks for: it starts rounds, and notices changes.

No node owns a tournament. Each looks for those that are due, and `Changes` lets only one act.
"""

from dataclasses import dataclass, field
from functools import partial

from samedeal_server.base.clock import Clock, sleep
from samedeal_server.base.now import Now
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

_LOOK_EVERY_MS = 250
_LOOK_EVERY_MS_IF_IDLE = 1000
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
    tasks: Tasks
    clock: Clock
    _seen: int = field(default=0, init=False)  # The latest version that the feeds have heard of.
    _started: Now = field(init=False)
    _node_lost_at: int | None = field(default=None, init=False)  # In steady time.

    async def start(self) -> None:
        self._started, self._seen = self.clock.now(), await self.store.latest_version()
        self.tasks.start(self, "Looking for what is due", self._keep_looking)

    async def _keep_looking(self) -> None:
        while True:
            await sleep(self.clock, await self._look())

    async def _look(self) -> int:
        """Returns how many milliseconds to wait until the next look."""
        for code in self.cache.drop_unused():
            self.feeds.forget(code)
        now_ms = self.clock.now().wall_ms
        heads = await self.store.changed_or_due(self._seen, now_ms + WARNING_MS)
        wait_ms = _LOOK_EVERY_MS if heads or self.cache else _LOOK_EVERY_MS_IF_IDLE
        now_ms, seen_before = self.clock.now().wall_ms, self._seen
        for code, version, due_ms, _ in heads:
            self._seen = max(self._seen, version)
            if version > seen_before:
                self.chat.wake(code)
            self.feeds.wake(code)
            if due_ms is not None and due_ms <= now_ms:
                self.tasks.start(self, code, partial(self._do_what_is_due, code))
            elif due_ms is not None:
                wait_ms = min(wait_ms, due_ms - now_ms)
        return wait_ms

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
