"""Word of a tournament's round, for an entrant who may be busy with something else."""

import time

from samedeal_protocol.messages.tournaments import RoundMissedEvent, RoundSoonEvent


class Reminder:
    """Find it in `Client.reminders`."""

    def __init__(self, event: RoundSoonEvent | RoundMissedEvent) -> None:
        self.name = event.name  # The tournament's.
        self.round = event.deal
        # The round has begun without you, and you can play its deal once it has ended.
        self.missed = isinstance(event, RoundMissedEvent)
        wait_ms = event.starts_in_ms if isinstance(event, RoundSoonEvent) else 0
        self._starts_at = time.monotonic() + wait_ms / 1000

    @property
    def starts_in(self) -> float:
        """Seconds until the round."""
        return max(0.0, self._starts_at - time.monotonic())
