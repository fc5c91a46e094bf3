"""Reads the notices in the database, which the operator's commands and other nodes leave too."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from samedeal_server.storage.notices import Notice, NoticeStore


class NoticeReader:
    def __init__(
        self,
        store: NoticeStore,
        on_account_change: Callable[[str], Awaitable[None]],
        on_search_end: Callable[[Notice], None],
    ) -> None:
        """`on_account_change` is given the player's id."""
        self._store = store
        self._on_account_change = on_account_change
        self._on_search_end = on_search_end
        self._seen = 0
        self._turn = asyncio.Lock()

    async def start(self) -> None:
        """Call it before rooms are loaded: they then hold whatever older notices said."""
        self._seen = await self._store.latest()

    def paused(self) -> AbstractAsyncContextManager[None]:
        """No notice is acted on within this block."""
        return self._turn

    async def read(self) -> None:
        """Act on every notice that has come since the last reading."""
        async with self._turn:
            for notice in await self._store.after(self._seen):
                if notice.room or notice.search_ended:
                    self._on_search_end(notice)
                else:
                    await self._on_account_change(notice.player)
                self._seen = notice.id
