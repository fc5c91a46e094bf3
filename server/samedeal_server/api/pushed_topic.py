"""A topic whose answer is the same for all. It is built and encoded once, however many listen."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import NamedTuple

from samedeal_protocol.codec import Codec
from samedeal_protocol.messages.topics import ChangedEvent
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.public_rooms import KEPT_MS
from samedeal_server.storage.engines.database import chunks

_GAP_MS_FOR_EACH = 4  # A crowd is sent it less often.
_SERVED_AT_ONCE = 50
_PAUSE_MS = 2


class Answer(NamedTuple):
    event: ChangedEvent
    players: Collection[str] | None = None  # Those who may be sent it. With None, anybody may.


class PushedTopic:
    def __init__(
        self,
        build: Callable[[], Awaitable[Answer]],
        committer: Committer,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        self._build = build
        self._committer = committer
        self._tasks = tasks
        self._clock = clock
        self._peers: dict[Peer, None] = {}
        self._joining = 0
        self._latest: Answer | None = None
        self._turn = asyncio.Lock()
        self._looks_left = 0

    @property
    def in_use(self) -> bool:
        return bool(self._peers or self._joining)

    def is_for(self, player: str | None) -> bool:
        players = self._latest.players if self._latest else None
        return players is None or player in players

    async def add(self, peer: Peer) -> ChangedEvent:
        """Returns the answer as the other listeners have it. Raises Refused or StoreError."""
        self._joining += 1
        try:
            async with self._turn:
                first = not self._peers
                if first or self._latest is None:
                    self._latest = await self._build()
                if peer.open:
                    self._peers[peer] = None
                if first:
                    self.changed()
                return self._latest.event
        finally:
            self._joining -= 1

    def remove(self, peer: Peer) -> None:
        self._peers.pop(peer, None)

    def changed(self) -> None:
        if self._peers:
            self._looks_left = 2  # The first may find a list of rooms that was kept from before.
            self._tasks.start(self, "Pushing a topic", self._keep_pushing)

    async def _keep_pushing(self) -> None:
        while self._peers and self._looks_left:
            self._looks_left -= 1
            try:
                await self._push()
            except BaseException:
                self._looks_left += 1
                raise
            await sleep(self._clock, max(KEPT_MS, _GAP_MS_FOR_EACH * len(self._peers)))

    async def _push(self) -> None:
        async with self._turn:
            before, self._latest = self._latest, await self._build()
            event, peers = self._latest.event, list(self._peers)
            for peer in peers:
                if not self.is_for(peer.player.id if peer.player else None):
                    self.remove(peer)
                    peer.tell(ChangedEvent(event.topic, ended=True))
        if before and before.event == event:
            return
        packets: dict[Codec, bytes] = {}

        def write(_: object, some: Sequence[Peer]) -> None:
            for peer in some:
                if peer in self._peers:
                    if peer.codec not in packets:
                        packets[peer.codec] = peer.pack(event)
                    peer.write(packets[peer.codec])

        for some in chunks(peers, _SERVED_AT_ONCE):
            # It queues behind the replies, so that an older answer never follows a newer one.
            self._committer.submit(None, (), write, some)
            await self._clock.pause(_PAUSE_MS)
