"""Notices that the server has stopped answering, long before the socket is given up."""

import asyncio
from collections.abc import Callable

STALLED_AFTER_S = 1.5


class StallTimer:
    def __init__(self, on_stall: Callable[[], None]) -> None:
        self.stalled = False
        self._on_stall = on_stall
        self._due: float | None = None  # When an answer is overdue, if one is awaited.
        self._timer: asyncio.TimerHandle | None = None

    def asked(self) -> None:
        if self._due is None:
            loop = asyncio.get_running_loop()
            self._due = loop.time() + STALLED_AFTER_S
            # One timer serves many requests, because a bot makes thousands in a second.
            self._timer = self._timer or loop.call_at(self._due, self._check, self._due)

    def answered(self, *, more_awaited: bool) -> None:
        self.stalled, self._due = False, None
        if more_awaited:
            self.asked()

    def _check(self, due: float) -> None:
        self._timer = None
        if self._due == due:
            self.stalled = True
            self._on_stall()
        elif self._due is not None:
            self._timer = asyncio.get_running_loop().call_at(self._due, self._check, self._due)
