"""Pushes the list of public rooms. It is built and encoded once, however many listen."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from samedeal_protocol.codec import Codec
from samedeal_protocol.messages.rooms import RoomList
from samedeal_protocol.messages.topics import ChangedEvent
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.public_rooms import KEPT_MS
from samedeal_server.storage.engines.database import chunks

_GAP_MS_FOR_EACH = 3  # A crowd is sent the list less often.
_SERVED_AT_ONCE = 50
_PAUSE_MS = 2


class RoomListFeed:
    def __init__(
        self,
        build: Callable[[], Awaitable[RoomList]],
        committer: Committer,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        self._build = build
        self._committer = committer
        self._tasks = tasks
        self._clock = clock
        self._peers: dict[Peer, None] = {}
        self._sent = RoomList([], 0)
        self._turn = asyncio.Lock()
        self._looks_left = 0

    async def add(self, peer: Peer) -> RoomList:
        """Returns the list as the other listeners have it. Raises Refused or StoreError."""
        async with self._turn:
            if first := not self._peers:
                self._sent = await self._build()
            if peer.open:
                self._peers[peer] = None
            if first:
                self.changed()
            return self._sent

    def remove(self, peer: Peer) -> None:
        self._peers.pop(peer, None)

    def changed(self) -> None:
        if self._peers:
            self._looks_left = 2  # The first may find a list that was kept from before the change.
            self._tasks.start(self, "Pushing the rooms", self._keep_pushing)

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
            if (rooms := await self._build()) == self._sent:
                return
            self._sent, peers = rooms, list(self._peers)
        event = ChangedEvent("rooms", rooms=rooms)
        packets: dict[Codec, bytes] = {}

        def write(_: object, some: Sequence[Peer]) -> None:
            for peer in some:
                if peer in self._peers:
                    if peer.codec not in packets:
                        packets[peer.codec] = peer.pack(event)
                    peer.write(packets[peer.codec])

        for some in chunks(peers, _SERVED_AT_ONCE):
            # It queues behind the replies, so that an older list never follows a newer one.
            self._committer.submit(None, (), write, some)
            await self._clock.pause(_PAUSE_MS)
