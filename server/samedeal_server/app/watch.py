"""The one regular check of a server, for the changes that come with no signal."""

from samedeal_server.base.clock import Clock, sleep
from samedeal_server.base.signals import LONGEST_REST_MS, Signal, Signals
from samedeal_server.scoring.days import DAY_MS
from samedeal_server.storage.engines.database import Database

_EVERY_MS = 1000
_SMALLEST_STEP_MS = 100


class Watch:
    """It notices what an operator's command wrote, a step of the wall clock, and midnight."""

    def __init__(self, db: Database, signals: Signals, clock: Clock) -> None:
        self._db = db
        self._signals = signals
        self._clock = clock
        self._last = clock.now()

    async def start(self) -> None:
        """Call it before any part reads what it will then be signalled about."""
        self._db.on_signal = self._signals.send
        await self._db.missed_signals()

    async def keep_checking(self) -> None:
        while True:
            await sleep(self._clock, _EVERY_MS)
            missed = await self._db.missed_signals()
            last, now = self._last, self._clock.now()
            self._last = now
            step_ms = (now.wall_ms - last.wall_ms) - (now.steady_ms - last.steady_ms)
            if missed or abs(step_ms) >= _SMALLEST_STEP_MS:
                self._signals.send_all()
            if now.wall_ms // DAY_MS != last.wall_ms // DAY_MS:
                self._signals.send(Signal("boards"))
            if now.steady_ms // LONGEST_REST_MS != last.steady_ms // LONGEST_REST_MS:
                # These are gathered from every node, and one may have been slow to answer.
                self._signals.send(Signal("rooms"))
                self._signals.send(Signal("presence"))
