"""Questions that go to other nodes, and the wait for their answers."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from samedeal_server.cluster.messages import Message
from samedeal_server.cluster.transport import Transport

_Answer = TypeVar("_Answer")

_PATIENCE_S = 1


class Questions(Generic[_Answer]):
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._tickets = itertools.count()
        self._awaited: dict[int, asyncio.Future[_Answer]] = {}

    async def ask_all(self, question: Callable[[int], Message]) -> list[_Answer]:
        """The answers that came in time. `question` makes the message for a ticket."""
        nodes = filter(self._transport.reaches, self._transport.nodes)
        answers = await asyncio.gather(*(self._ask(node, question) for node in nodes))
        return [answer for answer in answers if answer is not None]

    def take(self, ticket: int, answer: _Answer) -> None:
        if ticket in self._awaited:
            with suppress(asyncio.InvalidStateError):  # It has just timed out.
                self._awaited[ticket].set_result(answer)

    async def _ask(self, node: int, question: Callable[[int], Message]) -> _Answer | None:
        ticket = next(self._tickets)
        self._awaited[ticket] = asyncio.get_running_loop().create_future()
        self._transport.send(node, question(ticket))
        try:
            async with asyncio.timeout(_PATIENCE_S):
                return await self._awaited[ticket]
        except TimeoutError:
            return None
        finally:
            del self._awaited[ticket]
