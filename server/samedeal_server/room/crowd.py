"""Who is connected to a room, on any node. It is not stored: connections say so again."""

from samedeal_server.base.now import Now
from samedeal_server.room.house import is_house

# Spectators come and go by the thousand, so their number is told at most this often.
_AUDIENCE_DELAY_MS = 1000


class Crowd:
    __slots__ = ("_nodes_of", "_watching", "due", "told", "watched")

    def __init__(self) -> None:
        self.due: int | None = None  # When to tell the number of spectators again,
        self.told = 0  # and the last one told.
        self.watched = False  # Now or ever: the count lags behind a spectator's first snapshot.
        self._nodes_of: dict[str, tuple[int, ...]] = {}
        self._watching: dict[int, int] = {}

    @property
    def attended(self) -> bool:
        return bool(self._nodes_of)

    @property
    def watching(self) -> int:
        return sum(self._watching.values())

    def online(self, player: str) -> bool:
        return player in self._nodes_of or is_house(player)

    def nodes_of(self, player: str) -> tuple[int, ...]:
        return self._nodes_of.get(player, ())

    def elsewhere(self, player: str, node: int) -> bool:
        """Whether the player may have a connection on any other node."""
        return self._nodes_of.get(player) != (node,)

    def mark(self, player: str, node: int, *, online: bool) -> bool:
        """Returns whether that changes how the player shows."""
        before = self._nodes_of.pop(player, ())
        if nodes := tuple(other for other in before if other != node) + (node,) * online:
            self._nodes_of[player] = nodes
        return bool(nodes) != bool(before)

    def forget(self, player: str) -> None:
        self._nodes_of.pop(player, None)

    def count(self, node: int, watching: int, now: Now) -> None:
        self._watching[node] = watching
        self.watched |= watching > 0
        if self.due is None and self.watching != self.told:
            self.due = now.steady_ms + _AUDIENCE_DELAY_MS

    def lose(self, node: int, now: Now) -> bool:
        """Returns whether that changes how any player shows."""
        self.count(node, 0, now)
        return sum(self.mark(player, node, online=False) for player in tuple(self._nodes_of)) > 0
