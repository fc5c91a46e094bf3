"""Who is connected to a room, on any node. It is not stored: connections say so again."""

from samedeal_server.base.now import Now
from samedeal_server.room.absences import EXCUSED_FOR_MS, Absences
from samedeal_server.room.house import is_house
from samedeal_server.room.step import HERE

# Spectators come and go by the thousand, so their number is told at most this often.
_AUDIENCE_DELAY_MS = 1000


class Crowd:
    __slots__ = (
        "_nodes_of",
        "_round_trips",
        "_spread",
        "_watching",
        "absences",
        "due",
        "racing_elsewhere",
        "stale",
        "told",
        "watched",
    )

    def __init__(self) -> None:
        self.absences = Absences()
        self.due: int | None = None  # When to tell the number of spectators, or a stale state.
        # They are in play in another race, and have not asked for one here since it was dealt.
        self.racing_elsewhere: frozenset[str] = frozenset()
        self.stale = False  # Players have come or gone since the last `room` event.
        self.told: int | None = 0  # The number that everybody has, or None if some have another.
        # Whether anybody has ever watched. The count lags behind a spectator's first snapshot.
        self.watched = False
        self._spread = False  # Whether any player has ever been connected to another node.
        self._nodes_of: dict[str, tuple[int, ...]] = {}
        self._round_trips: dict[tuple[str, int], int] = {}  # By player and node.
        self._watching: dict[int, int] = {}

    @property
    def connected(self) -> int:
        """How many of the seated people are."""
        return len(self._nodes_of)

    @property
    def watching(self) -> int:
        return sum(self._watching.values())

    def online(self, player: str) -> bool:
        return player in self._nodes_of or is_house(player)

    def has_gone(self, player: str) -> bool:
        return player in self.absences.away or player in self.racing_elsewhere

    def nodes_of(self, player: str) -> tuple[int, ...]:
        return self._nodes_of.get(player, ())

    def round_trip_ms(self, player: str) -> int:
        """The lowest among all the player's connections. One that is not measured counts as 0.

        Otherwise a player could draw on a slow connection, and read the card on a fast one.
        """
        nodes = self._nodes_of.get(player, ())
        return min((self._round_trips.get((player, node), 0) for node in nodes), default=0)

    def elsewhere(self, player: str, node: int) -> bool:
        """Whether the player may have a connection on any other node."""
        return (self._spread or node != HERE) and self._nodes_of.get(player) != (node,)

    def mark(
        self, player: str, node: int, *, online: bool, round_trip_ms: int | None = None
    ) -> bool:
        """Returns whether that changes how the player shows."""
        if round_trip_ms is None:
            self._round_trips.pop((player, node), None)
        else:
            self._round_trips[player, node] = round_trip_ms
        self._spread |= node != HERE
        before = self._nodes_of.pop(player, ())
        nodes = tuple(other for other in before if other != node)
        if online:
            nodes += (node,)
        if nodes:
            self._nodes_of[player] = nodes
        return bool(nodes) != bool(before)

    def forget(self, player: str) -> None:
        self.racing_elsewhere -= {player}
        for node in self._nodes_of.pop(player, ()):
            self._round_trips.pop((player, node), None)

    def count(self, node: int, watching: int, now: Now) -> None:
        self._watching[node] = watching
        self.watched |= watching > 0
        if self.due is None and self.watching != self.told:
            self.due = now.steady_ms + _AUDIENCE_DELAY_MS

    def tell_soon(self, now: Now) -> None:
        self.stale = True
        if self.due is None:
            self.due = now.steady_ms + _AUDIENCE_DELAY_MS

    def report_watching(self) -> int:
        """The number of spectators, for a `room` event that may reach only one connection."""
        if self.watching != self.told:
            self.told = None
        return self.watching

    def lose(self, node: int, now: Now) -> bool:
        """Returns whether that changes how any player shows."""
        self.count(node, 0, now)
        lost = [player for player in tuple(self._nodes_of) if self.mark(player, node, online=False)]
        self.absences.excuse(lost, now.steady_ms + EXCUSED_FOR_MS)
        return bool(lost)
