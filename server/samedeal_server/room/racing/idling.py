"""When a round stops waiting for players who make no move."""

from collections.abc import Collection

from samedeal_server.base.now import Now
from samedeal_server.room.house import is_house
from samedeal_server.room.racing.race import Race

_LOOK_AGAIN_MS = 1000


class Idling:
    __slots__ = ("_counted_from", "_limit_ms", "_race", "due")

    def __init__(self, race: Race, limit_s: int) -> None:
        self._race = race
        self._limit_ms = limit_s * 1000
        self._counted_from = race.starts_at
        self.due = race.starts_at  # The steady time at which to look again.

    def excuse_all(self, now: Now) -> None:
        """The server has kept everybody out until now."""
        self._counted_from = max(self._counted_from, now.steady_ms)

    def overdue(self, away: Collection[str], now: Now) -> list[str]:
        """The people whose seats should be ended now. It also sets `due`."""
        seats = self._race.seats
        people = [player for player in seats if not is_house(player)]
        playing = [player for player in people if seats[player].playing]
        idle_at = max(map(self._last_active, playing), default=0) + self._limit_ms
        self.due = max(idle_at, now.steady_ms + _LOOK_AGAIN_MS)
        if all(player in away and not seats[player].seq for player in playing):
            return playing  # Everybody who came has ended.
        if idle_at > now.steady_ms:
            return []
        bots = [seat for player, seat in seats.items() if is_house(player)]
        others_ended = len(playing) < len(people) or (bots and not any(s.playing for s in bots))
        return playing if others_ended or all(player in away for player in playing) else []

    def _last_active(self, player: str) -> int:
        race = self._race
        moved_ms = sum(race.seats[player].times[-1:]) + race.credit_of(player)
        return max(self._counted_from, race.starts_at + moved_ms)
