"""Which players are free to sit down to a race."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from samedeal_server.delivery.fanout import Fanout
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.step import Racing


class Attendance(Struct, frozen=True):
    connected: frozenset[str]
    racing: frozenset[str]  # Their own game in some race has yet to end.
    complete: bool = True  # Otherwise some node did not answer.
    # Each player with each race that goes on, though their own game in it has ended.
    finished: frozenset[tuple[str, str]] = frozenset()

    def absent(self, players: Iterable[str]) -> set[str]:
        return {p for p in players if p not in self.connected or p in self.racing}


class AttendanceCheck:
    def __init__(self, directory: Directory, fanout: Fanout) -> None:
        self._directory = directory
        self._fanout = fanout

    async def everywhere(self, players: Sequence[str]) -> Attendance:
        return self.here(players)

    async def tell_rooms(self, runner: Runner, codes: Sequence[str]) -> None:
        """Tell rooms that may have missed the news which of their players are in other races."""
        if not (players := {player for code in codes for player in self._waiting_in(code)}):
            return
        attendance = await self.everywhere(list(players))
        for code in codes:
            waiting = self._waiting_in(code) & players
            if racing := waiting & attendance.racing:
                runner.submit(code, Racing(tuple(racing)))
            if attendance.complete and (free := waiting - racing):
                runner.submit(code, Racing(tuple(free), ended=True))

    def _waiting_in(self, code: str) -> set[str]:
        """The people who sit in the room, and are not in play there."""
        room = self._directory.room(code)
        members = room.state.members.items() if room else ()
        return {id for id, m in members if room and not (m.player.bot or id in room.in_play)}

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
