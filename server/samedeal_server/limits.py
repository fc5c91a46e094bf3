"""How much one client may ask of the server."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Limits:
    frame_bytes: int = 8 * 1024
    outbox_bytes: int = 4 * 1024 * 1024
    # A room with no race in play closes after this long without a change,
    idle_room_s: int = 3600
    # or this long, if none of its players is connected.
    abandoned_room_s: int = 300
    # None lifts a count.
    moves_per_game: int | None = 10_000
    rooms_per_player: int | None = 20

    def without_counts(self) -> "Limits":
        """For load tests. Sizes and buffers stay bounded."""
        return replace(self, moves_per_game=None, rooms_per_player=None)
