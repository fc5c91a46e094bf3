"""Which players have been without a connection for so long that nobody need wait for them.

This is not stored. A room that is read back starts counting afresh, so that the time for which the
server was down makes nobody away.
"""

from collections.abc import Collection, Iterable

from samedeal_server.base.now import Now

AWAY_AFTER_MS = 30_000
# A node that has dropped out may still hold its players' connections, which is not their doing.
EXCUSED_FOR_MS = 300_000


class Absences:
    __slots__ = ("_since", "away", "due")

    def __init__(self) -> None:
        self.away: frozenset[str] = frozenset()
        self.due: int | None = None  # The steady time at which the next player will be away.
        self._since: dict[str, int] = {}

    def update(self, offline: Iterable[str], now: Now) -> None:
        """These are all the players who have no connection now."""
        self._since = {player: self._since.get(player, now.steady_ms) for player in offline}
        ends = {player: since + AWAY_AFTER_MS for player, since in self._since.items()}
        self.away = frozenset(player for player in ends if ends[player] <= now.steady_ms)
        self.due = min((end for end in ends.values() if end > now.steady_ms), default=None)

    def excuse(self, players: Collection[str], until_ms: int) -> None:
        """The server has kept these players out, so their absence counts only from then on."""
        self._since |= {p: max(until_ms, self._since.get(p, until_ms)) for p in players}

    def excuse_all(self, now: Now) -> None:
        """Those who are away already stay so."""
        self.excuse(self._since.keys() - self.away, now.steady_ms)

    def absent_since(self, steady_ms: int) -> frozenset[str]:
        """Those who have had no connection from before this time until now."""
        return frozenset(player for player, since in self._since.items() if since < steady_ms)
