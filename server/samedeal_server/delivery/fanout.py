"""Which connections belong to a player or watch a room, and delivery to them."""

import asyncio
import time
from collections.abc import Iterable, Sequence

from samedeal_protocol.codec import Codec
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.rooms import GoneEvent, RoomEvent
from samedeal_server.base.meters import Meters
from samedeal_server.delivery.peers import Origin, Peer
from samedeal_server.delivery.round_trips import RoundTrips
from samedeal_server.delivery.spectators import Spectators
from samedeal_server.room.step import Audience, CatchUp, News, Send, Step

_GOODBYE_S = 0.5  # Long enough for the reply to the request that signed a connection out.


class Fanout:
    def __init__(
        self, round_trips: RoundTrips, meters: Meters, *, members_only: bool = False
    ) -> None:
        self._members_only = members_only
        self._round_trips = round_trips
        self._meters = meters
        self._of_player: dict[str, tuple[Peer, ...]] = {}
        self._spectators: dict[str, Spectators] = {}

    def peers_of(self, player: str) -> Sequence[Peer]:
        return self._of_player.get(player, ())

    def players(self) -> list[str]:
        return list(self._of_player)

    def watchers(self, room: str) -> Sequence[Peer]:
        return tuple(self._spectators[room].peers) if room in self._spectators else ()

    def audience(self, room: str) -> int:
        return self._spectators[room].audience if room in self._spectators else 0

    def catch_ups(self, room: str, players: Iterable[str]) -> list[tuple[Peer, CatchUp]]:
        """Each connection of these players or of a spectator, with the command that updates it."""
        peers = set(self._peers_of_all(players))
        return [
            (peer, CatchUp(peer.player.id if peer.player else None, room in peer.watching))
            for peer in peers.union(self.watchers(room))
        ]

    def identify(self, peer: Peer, player: Player, device: bytes) -> None:
        if peer.player is None and peer.open:
            self._set_peers(player.id, (*self.peers_of(player.id), peer))
        peer.player, peer.device = player, device

    def forget_identity(self, peer: Peer) -> None:
        if peer.player:
            others = tuple(p for p in self.peers_of(peer.player.id) if p is not peer)
            self._set_peers(peer.player.id, others)
            self._round_trips.stop(peer)
            peer.player = None
            if self._members_only and peer.open:  # It would go on hearing what it watches.
                asyncio.get_running_loop().call_later(_GOODBYE_S, _close_if_signed_out, peer)

    def hang_up(self, peer: Peer) -> Sequence[str]:
        """Returns the rooms that the connection was watching."""
        peer.open, watched = False, tuple(peer.watching)
        for room in watched:
            self._unwatch(room, (peer,))
        return watched

    def deliver(self, room: str, step: Step, origin: Origin | None) -> Sequence[News]:
        """Send a committed step's reply and events. Returns what its room must now be told."""
        if origin and step.reply is not None:
            origin.reply(step.reply)
        if not (step.sends or step.for_asker or step.watch is not None):
            return ()
        asker, spectators = origin.peer if origin else None, self._spectators.get(room)
        before = spectators.audience if spectators else 0
        for send in step.sends:
            if send.players:
                self._to_players(send, None if send.echo else asker)
            if spectators and (send.watchers or send.casters):
                spectators.post(send)
            if type(send.event) is GoneEvent:
                self._take_out(room, send)
            elif type(send.event) is RoomEvent:
                for peer in self._peers_of_all(send.players):
                    self._round_trips.follow(peer, send.event)
        if (step.for_asker or step.watch is not None) and asker and asker.open:
            self._to_asker(room, step, asker)
        if spectators := self._spectators.get(room):
            spectators.serve()
        after = spectators.audience if spectators else 0
        return () if after == before else (Audience(after),)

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
            if type(event) is RoomEvent and _sits(asker, event):
                self._round_trips.follow(asker, event)
        # Watching starts with the snapshot, so that no event is missed or heard twice.
        if step.watch and room not in asker.watching:
            spectators = self._spectators.get(room) or self._spectators.setdefault(
                room, Spectators()
            )
            asker.watching = {**asker.watching, room: spectators}
            spectators.admit(asker)
        elif step.watch is False:
            self._unwatch(room, (asker,))

    def _to_players(self, send: Send, but: Peer | None) -> None:
        by_ms = send.slack_ms and time.monotonic_ns() // 1_000_000 + send.slack_ms
        codec, packet = None, b""
        packets: dict[Codec, bytes] = {}
        for player in send.players:
            if player != send.about:
                for peer in self._of_player.get(player, ()):
                    if peer is not but:
                        if peer.codec is not codec:  # Most of a room's players use the same one.
                            codec = peer.codec
                            packet = packets[codec] = packets.get(codec) or peer.pack(send.event)
                        peer.write(packet, by_ms)

    def _peers_of_all(self, players: Iterable[str]) -> list[Peer]:
        return [peer for player in players for peer in self.peers_of(player)]

    def _take_out(self, room: str, send: Send) -> None:
        peers = self._peers_of_all(send.players)
        for peer in peers:
            self._round_trips.stop(peer, room)
        self._unwatch(room, self.watchers(room) if send.watchers else peers)

    def _unwatch(self, room: str, peers: Sequence[Peer]) -> None:
        spectators = self._spectators.get(room)
        if spectators is None or not (
            leaving := [peer for peer in peers if peer in spectators.peers]
        ):
            return
        for peer in leaving:
            spectators.dismiss(peer)
            peer.watching = {code: each for code, each in peer.watching.items() if code != room}
        if not spectators.peers:
            self._spectators.pop(room).close()


def _close_if_signed_out(peer: Peer) -> None:
    if peer.open and peer.player is None:
        peer.wire.evict("signing out")


def _sits(peer: Peer, room: RoomEvent) -> bool:
    return peer.player is not None and any(each.id == peer.player.id for each in room.players)
