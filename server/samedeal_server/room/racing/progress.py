"""Which rows of a race's standings have changed since they were told, and when to tell them."""

from samedeal_protocol.standings import Standing, in_rank_order
from samedeal_server.base.now import Now
from samedeal_server.room.racing.race import Race

# A new score leaves within this long, which leaves time for its commit in the protocol's 500 ms.
PROGRESS_WITHIN_MS = 400
# The least time between `progress` events, on average. It grows with the room, as their cost does.
_GAP_MS = 200
_GAP_MS_FOR_EACH_SEAT = 1
# After a lull this many may come closer together, which spares most races any timer.
_BURST = 3
_UNTOLD = 0  # No row has this rank.


class Progress:
    """It keeps what each seat is ranked by, so an event reads only the seats that are in it."""

    __slots__ = ("_changed_at", "_merits", "_players", "_quiet_until", "_race", "_ranks", "due")

    def __init__(self, race: Race) -> None:
        self.due: int | None = None  # The steady time at which the changes are to be told.
        self._race = race
        self._players = tuple(race.seats)
        self._merits = [race.merit(player, race.disqualified) for player in self._players]
        self._ranks = [_UNTOLD for _ in self._players]  # As they were last told.
        self._changed_at = self._quiet_until = 0

    def note(self, player: str) -> None:
        """The player's score, status or disqualification has changed."""
        index = self._players.index(player)
        self._merits[index] = self._race.merit(player, self._race.disqualified)
        self._ranks[index] = _UNTOLD

    def tell_soon(self, now: Now) -> None:
        if self.due is None:
            self._changed_at = now.steady_ms
            self.due = max(now.steady_ms, self._quiet_until)

    def take_turn(self, now: Now) -> int:
        """Count the event that is due. Returns how long it may still wait to share a write."""
        gap_ms = _GAP_MS + _GAP_MS_FOR_EACH_SEAT * len(self._players)
        self._quiet_until = max(self._quiet_until + gap_ms, now.steady_ms - (_BURST - 2) * gap_ms)
        return max(0, self._changed_at + PROGRESS_WITHIN_MS - now.steady_ms)

    def take_rows(self) -> list[Standing]:
        """The rows that have changed, best first. They then count as told."""
        self.due = None
        race, ranks, rows = self._race, self._ranks, []
        for rank, index in in_rank_order(self._merits):
            if ranks[index] != rank:
                ranks[index] = rank
                rows.append(race.row(self._players[index], rank, race.disqualified))
        return rows
