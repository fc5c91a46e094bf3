"""Which rooms exist, who sits where, and which room a race is in."""

import asyncio
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from samedeal_server.base.clock import Timer
from samedeal_server.room.room import Room
from samedeal_server.room.step import Changed


@dataclass(slots=True, eq=False)
class Slot:
    """A room's place on this server."""

    code: str
    room: Room | None = None  # None while it is being read back from the journal.
    members: frozenset[str] = frozenset()  # Without the house bots.
    race: str | None = None
    timers: list[tuple[int, Timer]] = field(default_factory=list)  # The soonest is last.
    tick_at: float = math.inf  # When the soonest is due.
    faults: int = 0  # How often it has failed other than on a client's request.
    # These two are kept while the room is read back.
    started: tuple[str, dict[int, int]] | None = None  # Its race's id and `starts`.
    unseated: frozenset[str] = frozenset()  # They may have lost a seat and not been told.
    # Accounts that changed while its room was being stored for the first time, by id.
    missed: dict[str, Changed] | None = None

    def add_timer(self, due: int, timer: Timer) -> None:
        """It must be sooner than the others."""
        self.timers.append((due, timer))
        self.tick_at = due

    def forget_timer(self, due: int) -> None:
        self.timers = [timer for timer in self.timers if timer[0] != due]
        self.tick_at = self.timers[-1][0] if self.timers else math.inf

    def stop_timers(self) -> None:
        self.tick_at = math.inf
        while self.timers:
            self.timers.pop()[1].cancel()


class Directory:
    def __init__(self) -> None:
        self._slots: dict[str, Slot] = {}
        self._of_race: dict[str, Slot] = {}
        self._of_player: dict[str, dict[str, Slot]] = {}
        self.practice: set[str] = set()  # The codes of the rooms of practice games.
        self._distrusted: set[str] = set()
        self._newly_distrusted = asyncio.Event()

    def __iter__(self) -> Iterator[Slot]:
        return iter(self._slots.values())

    def __len__(self) -> int:
        return len(self._slots)

    def get(self, code: str) -> Slot | None:
        return self._slots.get(code)

    def room(self, code: str) -> Room | None:
        slot = self._slots.get(code)
        return slot.room if slot else None

    def of_race(self, race: str) -> Slot | None:
        return self._of_race.get(race)

    def of_player(self, player: str) -> list[Slot]:
        return list(self._of_player.get(player, {}).values())

    def add(self, code: str) -> Slot:
        return self._slots.get(code) or self._slots.setdefault(code, Slot(code))

    def update(self, slot: Slot, members: frozenset[str], race: str | None) -> None:
        for player in slot.members - members:
            del self._of_player[player][slot.code]
            if not self._of_player[player]:
                del self._of_player[player]
        for player in members - slot.members:
            self._of_player.setdefault(player, {})[slot.code] = slot
        if slot.race and slot.race != race:
            del self._of_race[slot.race]
        if race:
            self._of_race[race] = slot
        slot.members, slot.race = members, race

    def remove(self, slot: Slot) -> None:
        slot.stop_timers()
        self.update(slot, frozenset(), None)
        del self._slots[slot.code]
        self.practice.discard(slot.code)

    def blame(self, code: str) -> None:
        """Count a fault against the room. One that keeps failing is not read back again."""
        self.add(code).faults += 1

    def distrust(self, code: str, unseated: Iterable[str]) -> None:
        """Drop a room that may differ from what is stored, so that it is read back."""
        slot = self.add(code)  # It may have closed, in a commit that was lost.
        if slot.room and slot.room.latest:
            slot.started = slot.room.latest.race.id, slot.room.latest.race.starts
        slot.unseated = slot.unseated.union(unseated)
        slot.room = None
        slot.stop_timers()
        self._distrusted.add(code)
        self._newly_distrusted.set()

    def distrusted(self) -> list[str]:
        """The rooms that have yet to be read back."""
        slots = filter(None, map(self.get, self._distrusted))
        self._distrusted = {slot.code for slot in slots if slot.room is None}
        return sorted(self._distrusted)

    async def wait_for_distrusted(self) -> None:
        while not self.distrusted():
            self._newly_distrusted.clear()
            await self._newly_distrusted.wait()
