"""Which players are free to sit down to a round."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from samedeal_server.delivery.fanout import Fanout
from samedeal_server.hosting.directory import Directory


class Attendance(Struct, frozen=True):
    connected: frozenset[str]
    racing: frozenset[str]  # Their own game in some race has yet to end.
    complete: bool = True  # Otherwise some node did not answer.

    def absent(self, players: Iterable[str]) -> set[str]:
        return {p for p in players if p not in self.connected or p in self.racing}


class RollCall:
    def __init__(self, directory: Directory, fanout: Fanout) -> None:
        self._directory = directory
        self._fanout = fanout

    async def everywhere(self, players: Sequence[str]) -> Attendance:
        return self.here(players)

    def here(self, players: Sequence[str]) -> Attendance:
        connected = frozenset(filter(self._fanout.peers_of, players))
        return Attendance(connected, frozenset(filter(self._is_racing, players)))

    def _is_racing(self, player: str) -> bool:
        rooms = (slot.room for slot in self._directory.of_player(player))
        races = (room.running for room in rooms if room and room.running)
        return any(player in r.broadcast.playing and not r.race.policy.practice for r in races)
