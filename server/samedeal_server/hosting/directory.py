"""Which rooms exist, who sits where, and which room a race is in."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from samedeal_server.base.clock import Timer
from samedeal_server.room.room import Room


@dataclass(slots=True, eq=False)
class Slot:
    """A room's place on this server."""

    code: str
    room: Room | None = None  # None while it is being read back from the journal.
    members: frozenset[str] = frozenset()  # Without the house bots.
    race: str | None = None
    timers: list[tuple[int, Timer]] = field(default_factory=list)  # With their times, next last.
    faults: int = 0  # Bugs that it has met of its own accord.
    # Kept over a reload: its race's start in steady time, and who may have lost a seat unawares.
    started: tuple[str, int] | None = None
    unseated: frozenset[str] = frozenset()

    def stop_timers(self) -> None:
        while self.timers:
            self.timers.pop()[1].cancel()


class Directory:
    def __init__(self) -> None:
        self._slots: dict[str, Slot] = {}
        self._of_race: dict[str, Slot] = {}
        self._of_player: dict[str, dict[str, Slot]] = {}

    def __iter__(self) -> Iterator[Slot]:
        return iter(self._slots.values())

    def __len__(self) -> int:
        return len(self._slots)

    def get(self, code: str) -> Slot | None:
        return self._slots.get(code)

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
