"""Tells whoever is waiting that the client's picture of the server has changed."""

import asyncio
from collections.abc import Callable

from samedeal_protocol.errors import SamedealError


class Changes:
    def __init__(self) -> None:
        self.failure: SamedealError | None = None
        self._listeners: list[Callable[[], None]] = []
        self._next = asyncio.Event()

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def announce(self) -> None:
        self._next.set()
        self._next = asyncio.Event()
        for listener in tuple(self._listeners):
            try:
                listener()
            except Exception as error:  # A caller's bug must not take the connection down.
                context = {"message": "A change listener failed", "exception": error}
                asyncio.get_running_loop().call_exception_handler(context)

    def fail(self, failure: SamedealError) -> None:
        """Nothing will change any more."""
        self.failure = self.failure or failure
        self.announce()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if self.failure:
                raise self.failure
            await self._next.wait()
