"""Acts on the notices in the database, which the operator's commands and other nodes leave too."""

import asyncio
from collections.abc import Callable

from samedeal_protocol.events import SignedOutEvent
from samedeal_server.base.clock import sleep
from samedeal_server.hosting.router import Router
from samedeal_server.room.step import Changed

BANNED = "This account is banned from this server"

_READ_EVERY_MS = 1000


class NoticeReader:
    def __init__(self, router: Router) -> None:
        self.on_match: Callable[[str, str], None] = lambda player, room: None
        self._router = router
        self._rooms = router.rooms
        self._seen = 0
        self._turn = asyncio.Lock()

    async def start(self) -> None:
        """Call it before rooms are loaded: they then hold whatever older notices said."""
        self._seen = await self._rooms.store.notices.latest()

    async def follow(self) -> None:
        while True:
            await sleep(self._rooms.clock, _READ_EVERY_MS)
            await self.read()

    async def read(self) -> None:
        async with self._turn:
            for notice in await self._rooms.store.notices.after(self._seen):
                if notice.room:
                    self.on_match(notice.player, notice.room)
                else:
                    await self._refresh(notice.player)
                self._seen = notice.id

    async def _refresh(self, id: str) -> None:
        rooms, players = self._rooms, self._rooms.store.players
        peers = rooms.fanout.peers_of(id)  # First, so that no newer token is judged.
        account = await players.by_id(id)
        assert account
        tokens = {secret.hash for secret in await players.secrets(id) if secret.kind == "token"}
        for peer in (peer for peer in peers if peer.player):
            if account.banned or peer.device not in tokens:
                why = (
                    "This account was deleted" if account.deleted else "This device was signed out"
                )
                peer.tell(SignedOutEvent(BANNED if account.banned else why))
                self._router.sign_out(peer)
            else:
                peer.player = account.player
        change = Changed(account.player, ousted=account.banned or account.deleted)
        for slot in [slot for slot in rooms.directory if slot.room and slot.room.shows(id)]:
            rooms.submit(slot.code, change)
