"""Which players are free to sit down to a round."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from samedeal_server.delivery.fanout import Fanout
from samedeal_server.hosting.directory import Directory


class Attendance(Struct, frozen=True):
    connected: frozenset[str]
    racing: frozenset[str]  # Their own game in some race has yet to end.
    complete: bool = True  # Otherwise some node did not answer.
    # Each player with each race that goes on, though their own game in it has ended.
    finished: frozenset[tuple[str, str]] = frozenset()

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
        racing, finished = set(), set()
        for player in players:
            for slot in self._directory.of_player(player):
                if slot.room and (hosted := slot.room.running) and not hosted.race.policy.practice:
                    if player in slot.room.in_play:
                        racing.add(player)
                    else:
                        finished.add((player, hosted.race.id))
        return Attendance(connected, frozenset(racing), finished=frozenset(finished))
