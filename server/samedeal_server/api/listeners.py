"""Tells connections that a topic has changed, no faster than the server can answer them.

Each then asks again. So a small crowd is told at once, and a large one in turn.
"""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import NamedTuple

from samedeal_protocol.messages.topics import ChangedEvent
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Peer

_GAP_MS = 1000
# Each kind of topic may cause so many queries in so many seconds, all at once or spread out.
_QUERIES, _WINDOW_S = 180, 30
_MOST_FREE_QUERIES = 20


class Audience(NamedTuple):
    players: Collection[str] | None  # Those who may be told. With None, anybody may.
    queries: int  # About how many queries' worth of work it is to answer one who asks again.


class Listeners:
    def __init__(
        self,
        audience_of: Callable[[str], Awaitable[Audience]],
        fanout: Fanout,
        queries: RateLimit,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        self._audience_of = audience_of
        self._fanout = fanout
        self._queries = queries
        self._tasks = tasks
        self._clock = clock
        self._pace = RateLimit(clock, _QUERIES, _WINDOW_S, "changes")
        self._peers: dict[str, dict[Peer, None]] = {}
        self._topics: dict[Peer, set[str]] = {}
        self._free_queries: dict[Peer, int] = {}

    def __contains__(self, topic: str) -> bool:
        return topic in self._peers

    def topics(self, prefix: str) -> list[str]:
        return [topic for topic in self._peers if topic.startswith(prefix)]

    def topics_of(self, peer: Peer) -> Collection[str]:
        return self._topics.get(peer, ())

    def add(self, peer: Peer, topic: str) -> None:
        if peer.open:
            self._peers.setdefault(topic, {})[peer] = None
            self._topics.setdefault(peer, set()).add(topic)

    def remove(self, peer: Peer, topic: str) -> None:
        if topic in self.topics_of(peer):
            self._topics[peer].remove(topic)
            del self._peers[topic][peer]
            if not self._peers[topic]:
                del self._peers[topic]

    def hang_up(self, peer: Peer) -> None:
        for topic in tuple(self.topics_of(peer)):
            self.remove(peer, topic)
        self._topics.pop(peer, None)
        self._free_queries.pop(peer, None)

    def changed(self, topic: str) -> None:
        if topic in self._peers:
            self._tasks.start(self, (topic, None), partial(self._tell, topic, None))

    def changed_for(self, player: str, prefix: str) -> None:
        """Only this player would see the change, and does not wait behind a crowd."""
        for peer in self._fanout.peers_of(player):
            for topic in self.topics_of(peer):
                if topic.startswith(prefix):
                    self._tasks.start(self, (topic, player), partial(self._tell, topic, player))

    def excuse_query(self, peer: Peer) -> None:
        """Call it before a query is counted. One that the server called for then costs nothing."""
        if self._free_queries.get(peer):
            self._free_queries[peer] -= 1
            self._queries.charge(peer.address, -1)

    async def _tell(self, topic: str, player: str | None) -> None:
        # Whoever begins to listen after this also asks after it, and so needs no telling.
        peers = list(self._fanout.peers_of(player) if player else self._peers.get(topic, ()))
        allowed, queries = await self._audience_of(topic)
        queue = topic.partition(":")[0], player is None
        for peer in (peer for peer in peers if topic in self.topics_of(peer)):
            if allowed is not None and not (peer.player and peer.player.id in allowed):
                self.remove(peer, topic)
                peer.tell(ChangedEvent(topic, ended=True))
        for peer in (peer for peer in peers if topic in self.topics_of(peer)):
            self._pace.charge(queue, queries)
            if (over := self._pace.spent(queue) - 1) > 0:
                await sleep(self._clock, over * _WINDOW_S * 1000)
            if topic in self.topics_of(peer):
                free = self._free_queries.get(peer, 0) + queries
                self._free_queries[peer] = min(free, _MOST_FREE_QUERIES)
                peer.tell(ChangedEvent(topic))
        await sleep(self._clock, _GAP_MS)
