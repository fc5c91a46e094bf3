"""Which connections belong to a player or watch a room, and delivery to them."""

import time
from collections.abc import Callable, Sequence
from itertools import chain

from samedeal_protocol.codec import Codec
from samedeal_protocol.events import GoneEvent
from samedeal_protocol.replies import Player
from samedeal_server.base.meters import Meters
from samedeal_server.delivery.peers import Origin, Peer
from samedeal_server.delivery.spectators import Spectators
from samedeal_server.room.step import Send, Step


class Fanout:
    def __init__(self, meters: Meters) -> None:
        self._meters = meters
        self.on_audience: Callable[[str, int], None] = lambda room, watching: None
        self._of_player: dict[str, tuple[Peer, ...]] = {}
        self._galleries: dict[str, Spectators] = {}

    def peers_of(self, player: str) -> Sequence[Peer]:
        return self._of_player.get(player, ())

    def players(self) -> list[str]:
        return list(self._of_player)

    def watchers(self, room: str) -> Sequence[Peer]:
        return tuple(self._galleries[room].peers) if room in self._galleries else ()

    def identify(self, peer: Peer, player: Player, device: bytes) -> None:
        if peer.player is None and peer.open:
            self._set_peers(player.id, (*self.peers_of(player.id), peer))
        peer.player, peer.device = player, device

    def forget_identity(self, peer: Peer) -> None:
        if peer.player:
            others = tuple(p for p in self.peers_of(peer.player.id) if p is not peer)
            self._set_peers(peer.player.id, others)
            peer.player = None

    def hang_up(self, peer: Peer) -> None:
        peer.open = False
        for room in tuple(peer.watching):
            self._unwatch(room, (peer,))

    def deliver(self, room: str, step: Step, origin: Origin | None) -> None:
        if origin and step.reply is not None:
            origin.reply(step.reply)
        if not (step.sends or step.for_asker or step.watch is not None):
            return
        asker = origin.peer if origin else None
        for send in step.sends:
            if send.players:
                self._to_players(send, None if send.echo else asker)
            if send.watchers and room in self._galleries:
                self._galleries[room].post(send)
            if type(send.event) is GoneEvent:
                self._show_out(room, send)
        if asker and asker.open:
            self._to_asker(room, step, asker)
        if room in self._galleries:
            self._galleries[room].serve()

    def _set_peers(self, player: str, peers: tuple[Peer, ...]) -> None:
        for peer in peers:
            peer.alone = len(peers) == 1
        if peers:
            self._of_player[player] = peers
        else:
            self._of_player.pop(player, None)
        self._meters.players = len(self._of_player)

    def _to_asker(self, room: str, step: Step, asker: Peer) -> None:
        for event in step.for_asker:
            asker.tell(event)
        # Watching starts with the snapshot, so that no event is missed or heard twice.
        if step.watch and room not in asker.watching:
            gallery = self._galleries.get(room) or self._galleries.setdefault(room, Spectators())
            asker.watching[room] = gallery
            gallery.admit(asker)
            self.on_audience(room, len(gallery.peers))
        elif step.watch is False:
            self._unwatch(room, (asker,))

    def _to_players(self, send: Send, but: Peer | None) -> None:
        players = send.players
        by_ms = send.slack_ms and time.monotonic_ns() // 1_000_000 + send.slack_ms
        if send.about:
            players = [player for player in players if player != send.about]
        packets: dict[Codec, bytes] = {}
        for peer in chain.from_iterable(filter(None, map(self._of_player.get, players))):
            if peer is not but:
                if peer.codec not in packets:
                    packets[peer.codec] = peer.pack(send.event)
                peer.write(packets[peer.codec], by_ms)

    def _show_out(self, room: str, send: Send) -> None:
        peers = [peer for player in send.players for peer in self.peers_of(player)]
        self._unwatch(room, self.watchers(room) if send.watchers else peers)

    def _unwatch(self, room: str, peers: Sequence[Peer]) -> None:
        gallery = self._galleries.get(room)
        if gallery is None or not (leaving := [peer for peer in peers if peer in gallery.peers]):
            return
        for peer in leaving:
            gallery.bring_up(peer)
            del gallery.peers[peer], peer.watching[room]
        if not gallery.peers:
            self._galleries.pop(room).close()
        self.on_audience(room, len(gallery.peers))
