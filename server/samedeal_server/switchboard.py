"""Which connections belong to a player or watch a room, and delivery to them."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from msgspec import Struct

from samedeal_protocol.codec import Codec, Frame
from samedeal_protocol.errors import Refused
from samedeal_protocol.events import Event, GoneEvent
from samedeal_protocol.replies import Player
from samedeal_server.room.step import Send, Step


class Wire(Protocol):
    def write(self, frame: Frame) -> None:
        """Never waits and never raises. A wire that falls too far behind is cut."""


class Peer:
    """One connection."""

    __slots__ = ("codec", "open", "player", "watching", "wire")

    def __init__(self, wire: Wire, codec: Codec) -> None:
        self.wire = wire
        self.codec = codec
        self.player: Player | None = None
        self.watching: set[str] = set()
        self.open = True


class Origin(NamedTuple):
    """Where a command came from."""

    peer: Peer
    id: int | None = None
    expects_reply: bool = True

    def reply(self, body: Struct | Refused) -> None:
        if self.expects_reply:
            self.peer.wire.write(self.peer.codec.encode_reply(self.id, body))


class Switchboard:
    def __init__(self) -> None:
        self._of_player: dict[str, set[Peer]] = {}
        self._watchers: dict[str, set[Peer]] = {}

    def online(self, player: str) -> bool:
        return player in self._of_player

    def peers_of(self, player: str) -> Iterable[Peer]:
        return tuple(self._of_player.get(player, ()))

    def watchers(self, room: str) -> Iterable[Peer]:
        return tuple(self._watchers.get(room, ()))

    def identify(self, peer: Peer, player: Player) -> None:
        peer.player = player
        self._of_player.setdefault(player.id, set()).add(peer)

    def hang_up(self, peer: Peer) -> None:
        peer.open = False
        for room in tuple(peer.watching):
            self._unwatch(peer, room)
        if peer.player:
            _discard(self._of_player, peer.player.id, peer)

    def deliver(self, room: str, step: Step, origin: Origin | None) -> None:
        asker = origin.peer if origin else None
        if origin and step.reply is not None:
            origin.reply(step.reply)
        for send in step.sends:
            peers = self._recipients(room, send)
            if asker and not send.echo:
                peers.discard(asker)
            _write(send.event, peers)
            if isinstance(send.event, GoneEvent):
                for peer in peers:
                    self._unwatch(peer, room)
        if asker and asker.open:
            for event in step.for_asker:
                _write(event, (asker,))
            # Watching starts with the snapshot, so that no event is missed or heard twice.
            if step.watch:
                asker.watching.add(room)
                self._watchers.setdefault(room, set()).add(asker)
            elif step.watch is not None:
                self._unwatch(asker, room)

    def _recipients(self, room: str, send: Send) -> set[Peer]:
        peers: set[Peer] = set()
        for player in send.players:
            if player != send.about:
                peers.update(self._of_player.get(player, ()))
        if send.watchers:
            for peer in self._watchers.get(room, ()):
                who = peer.player
                if who is None or (who.id != send.about and who.id not in send.barred):
                    peers.add(peer)
        return peers

    def _unwatch(self, peer: Peer, room: str) -> None:
        peer.watching.discard(room)
        _discard(self._watchers, room, peer)


def _write(event: Event, peers: Iterable[Peer]) -> None:
    frames: dict[Codec, Frame] = {}
    for peer in peers:
        if peer.codec not in frames:
            frames[peer.codec] = peer.codec.encode_event(event)
        peer.wire.write(frames[peer.codec])


def _discard(groups: dict[str, set[Peer]], key: str, peer: Peer) -> None:
    if key in groups:
        groups[key].discard(peer)
        if not groups[key]:
            del groups[key]
