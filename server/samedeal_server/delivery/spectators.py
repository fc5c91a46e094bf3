"""The connections that watch one room.

A socket write costs more than all else in a move. So in a crowd, events are logged, and each
spectator gets all that it has missed in one write, in rounds that leave time for the racers.
"""

import asyncio
from itertools import islice

from samedeal_protocol.codec import Codec
from samedeal_server.delivery.peers import Peer
from samedeal_server.room.step import Send

_SERVED_AT_ONCE = 32
_ROUND_S_FOR_EACH = 0.0001
_LONGEST_ROUND_S = 0.4


class Spectators:
    def __init__(self) -> None:
        self.peers: dict[Peer, int] = {}  # How many of the events each has been sent.
        self._previews: set[Peer] = set()
        self._log: list[tuple[Send, dict[Codec, bytes]]] = []
        self._dropped = 0  # How many events have been removed from the front of the log.
        self._involved: set[str] = set()  # Players who differ from the rest in what they get.
        self._joined: dict[Codec, tuple[int, int, bytes]] = {}  # The last stretch that was sent.
        self._timer: asyncio.Handle | None = None

    @property
    def audience(self) -> int:
        return len(self.peers) - len(self._previews)

    def admit(self, peer: Peer) -> None:
        self.peers[peer] = self._dropped + len(self._log)
        if peer.preview:
            self._previews.add(peer)

    def dismiss(self, peer: Peer) -> None:
        self.bring_up(peer)
        del self.peers[peer]
        self._previews.discard(peer)

    def post(self, send: Send) -> None:
        """Log an event for all spectators but `send.players`, whom the fanout writes to itself."""
        self._log.append((send, {}))
        self._involved.update(send.players, send.barred, send.casters, (send.about or "",))

    def serve(self) -> None:
        if self._log and self._timer is None:
            self._serve(list(self.peers), 0, len(self._log))

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def bring_up(self, peer: Peer) -> None:
        start, end = self.peers[peer], self._dropped + len(self._log)
        if start == end:
            return
        self.peers[peer] = end
        player = peer.player.id if peer.player and peer.player.id in self._involved else None
        if player is None and self._joined.get(peer.codec, ())[:2] == (start, end):
            peer.wire.write(self._joined[peer.codec][2])
            return
        packets = []
        for send, packed in islice(self._log, start - self._dropped, None):
            if player and (player in send.players or player in send.barred or player == send.about):
                continue
            if send.casters and player not in send.casters:
                continue
            if peer.codec not in packed:
                packed[peer.codec] = peer.pack(send.event)
            packets.append(packed[peer.codec])
        stretch = b"".join(packets)
        if player is None:
            self._joined[peer.codec] = start, end, stretch
        if stretch:
            peer.wire.write(stretch)

    def _serve(self, peers: list[Peer], first: int, logged: int) -> None:
        """One slice of a round. `logged` is how long the log was when the round began."""
        self._timer = None
        last = first + _SERVED_AT_ONCE
        for peer in peers[first:last]:
            if peer in self.peers:
                self.bring_up(peer)
        if last < len(peers):
            pause_s = _SERVED_AT_ONCE * min(_ROUND_S_FOR_EACH, _LONGEST_ROUND_S / len(peers))
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(pause_s, self._serve, peers, last, logged)
            return
        del self._log[:logged]
        self._dropped += logged
        if self._log:
            self.serve()
        else:
            self._involved.clear()
            self._joined.clear()
