"""Measures the round trip of each connection whose player is in a race with draws.

It uses WebSocket pings, which browsers answer by themselves. A client is never asked for a figure.
"""

import asyncio
import secrets
from collections import deque
from collections.abc import Collection, Iterable

from samedeal_protocol.games import GAMES
from samedeal_protocol.messages.rooms import RoomEvent
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.delivery.peers import Peer

PING_EVERY_MS = 2000
# A busy moment can only lengthen a round trip, so the lowest of the latest few is the truest.
_SAMPLES = 5
_PINGED_AT_ONCE = 100


class _Measurement:
    __slots__ = ("ping", "rooms", "samples")

    def __init__(self) -> None:
        self.rooms: set[str] = set()  # It goes on while a race runs in any of these.
        self.ping: tuple[bytes, int] | None = None  # The payload and time of the one on its way.
        self.samples: deque[int] = deque(maxlen=_SAMPLES)


class RoundTrips:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._of_peer: dict[Peer, _Measurement] = {}

    def follow(self, peer: Peer, event: RoomEvent) -> None:
        """Start or stop measuring, as the room in which the peer's player sits requires."""
        game = GAMES.get(event.game)
        if not (game and game.stock and event.phase in ("countdown", "racing")):
            self.stop(peer, event.room)
            return
        measurement = self._of_peer.get(peer) or self._of_peer.setdefault(peer, _Measurement())
        if event.room not in measurement.rooms:
            measurement.rooms.add(event.room)
            self._ping(peer, measurement)

    def stop(self, peer: Peer, room: str | None = None) -> None:
        """The connection no longer needs measuring for this room or, given none, for any."""
        if measurement := self._of_peer.get(peer):
            measurement.rooms.discard(room or "")
            if room is None or not measurement.rooms:
                del self._of_peer[peer]

    def take_pong(self, peer: Peer, payload: bytes) -> Collection[str]:
        """Returns the rooms that should hear of the new measurement, if this pong completes one."""
        measurement = self._of_peer.get(peer)
        if not measurement or not measurement.ping or measurement.ping[0] != payload:
            return ()
        measurement.samples.append(self._clock.now().steady_ms - measurement.ping[1])
        measurement.ping = None
        return tuple(measurement.rooms)

    def lowest(self, peers: Iterable[Peer]) -> int:
        """A connection that has answered no ping might be the fastest, so it counts as 0."""
        measurements = map(self._of_peer.get, peers)
        return min(min(each.samples, default=0) if each else 0 for each in measurements)

    async def keep_pinging(self) -> None:
        while True:
            await sleep(self._clock, PING_EVERY_MS)
            for count, (peer, measurement) in enumerate(list(self._of_peer.items()), 1):
                self._ping(peer, measurement)
                if count % _PINGED_AT_ONCE == 0:
                    await asyncio.sleep(0.005)  # Moves are served in between.

    def _ping(self, peer: Peer, measurement: _Measurement) -> None:
        if measurement.ping is None:
            measurement.ping = secrets.token_bytes(4), self._clock.now().steady_ms
            peer.wire.ping(measurement.ping[0])
