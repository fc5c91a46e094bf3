"""Signals between the processes that share a PostgreSQL database, by NOTIFY and LISTEN."""

import secrets
from collections.abc import Awaitable, Callable, Collection
from typing import Any, cast

from samedeal_server.base.signals import Kind, SendSignal, Signal
from samedeal_server.storage.engines.postgres_schema import FAILURES

_CHANNEL = "samedeal"
_NOTIFY = f"SELECT pg_notify('{_CHANNEL}', payload) FROM unnest($1::text[]) payload"


class SignalChannel:
    def __init__(self, connect: Callable[[], Awaitable[Any]], send: SendSignal) -> None:
        """`send` is given the signals of the other processes."""
        self._connect = connect
        self._send = send
        self._sender = secrets.token_hex(8)
        self._listening: Any = None

    async def notify(self, in_transaction: Any, signals: Collection[Signal]) -> None:
        """The others hear of them if this connection's transaction commits, and only then."""
        if signals:
            payloads = [f"{self._sender} {kind} {key}" for kind, key in signals]
            await in_transaction.execute(_NOTIFY, payloads)

    async def missed_signals(self) -> bool:
        """While it cannot listen, the answer is always yes."""
        try:
            if self._listening:
                await self._listening.execute("SELECT 1")
                return False
            self._listening = await self._connect()
            await self._listening.add_listener(_CHANNEL, self._take)
        except FAILURES:
            self.close()
        return True

    def close(self) -> None:
        if self._listening:
            self._listening.terminate()
        self._listening = None

    def _take(self, _connection: object, _pid: int, _channel: str, payload: str) -> None:
        sender, kind, key = payload.split(" ", 2)
        if sender != self._sender:
            self._send(Signal(cast("Kind", kind), key))
