"""A seat's own clock, which measures play and not the way to the server.

A client shows most moves at once, but must wait for a drawn card. The seat's clock stands still
for that wait. A house bot's clock shows its thinking time, whenever its moves are made.
"""

from msgspec import Struct

MOST_CREDIT_MS = 300  # A client can feign lag by delaying its pongs, so a draw earns no more.


class SeatClock(Struct, gc=False):
    """All of its times are the race's, in milliseconds since the start."""

    # The seat's clock is this far behind the race's. It is negative for a bot that has hurried.
    credit_ms: int = 0
    drew_at: int | None = None  # Set if the seat's last move was a draw.
    answered_at: int | None = None  # When the reply to that draw left the server.

    def credit_for_waiting(self, ms: int, round_trip_ms: int) -> int:
        """What a person's move that arrives now earns. One that did not wait earns nothing."""
        if self.drew_at is None or self.answered_at is None:
            return 0
        wait_ms = self.answered_at - self.drew_at + round_trip_ms
        return min(wait_ms, MOST_CREDIT_MS) if ms - self.drew_at >= wait_ms else 0

    def moved(self, ms: int, *, drew: bool) -> None:
        self.drew_at, self.answered_at = ms if drew else None, None
