"""Signals a change in this node's memory to every node, as if a transaction had made it."""

from samedeal_server.base.clock import Clock
from samedeal_server.base.signals import Signal
from samedeal_server.base.tasks import Tasks
from samedeal_server.storage.engines.database import Database

_GATHER_MS = 250


class SignalRelay:
    def __init__(self, db: Database, tasks: Tasks, clock: Clock) -> None:
        self._db = db
        self._tasks = tasks
        self._clock = clock
        self._waiting: set[Signal] = set()

    def send(self, signal: Signal) -> None:
        self._waiting.add(signal)
        self._tasks.start(self, "Relaying signals", self._relay)

    async def _relay(self) -> None:
        signals, self._waiting = self._waiting, set()
        try:
            async with self._db.transaction() as tx:
                for signal in signals:
                    tx.signal(*signal)
        except BaseException:
            self._waiting |= signals
            raise
        await self._clock.pause(_GATHER_MS)
