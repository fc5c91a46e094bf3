"""How connections reach rooms: only by id, through messages. Here every room is on this server."""

from collections.abc import Awaitable
from dataclasses import dataclass

from msgspec import Struct

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.unions import Request
from samedeal_server.base.refusals import unavailable
from samedeal_server.base.signals import SendSignal, Signal
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Caller, InternalCaller, Origin, Peer, Recipient
from samedeal_server.delivery.round_trips import RoundTrips
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.journal import RoomState
from samedeal_server.room.step import Ask, Audience, CatchUp, Command, Presence


@dataclass(eq=False)
class Router:
    directory: Directory
    runner: Runner
    fanout: Fanout
    round_trips: RoundTrips
    announce: SendSignal

    def submit(self, code: str, command: Command, origin: Origin | None = None) -> None:
        self.runner.submit(code, command, origin)

    def submit_move(self, ask: Ask, race: str, caller: Caller) -> bool:
        """Returns False, having done nothing, if it must wait or its room must be looked for."""
        slot = self.directory.of_race(race)
        if slot:
            self.runner.submit_to(slot, ask, caller)
        return slot is not None

    async def ask(self, code: str, ask: Command) -> Struct | Refused:
        """Make a request on the server's own behalf, and return its answer."""
        origin = InternalCaller()
        self.submit(code, ask, origin)
        return await origin.answer

    def hold(self, peer: Peer, request: Request) -> Awaitable[object] | None:
        """What this request must wait for, so as to take effect after the peer's earlier ones."""
        return None

    def runs_here(self, code: str) -> bool:
        return self.directory.room(code) is not None

    def room_of(self, race: str) -> str | None:
        """Where the race is, if that is known without asking."""
        slot = self.directory.of_race(race)
        return slot.code if slot else None

    async def find_room_of(self, race: str) -> str | None:
        return self.room_of(race)

    def introduced_to(self, player: str) -> list[str]:
        """The player's rooms that this server has told of the player's connections."""
        return [slot.code for slot in self.directory.of_player(player)]

    async def rooms_of(self, player: str) -> list[str]:
        return self.introduced_to(player)

    async def states_of(self, player: str) -> list[RoomState]:
        slots = self.directory.of_player(player)
        states = [slot.room.state for slot in slots if slot.room]
        if len(states) < len(slots):
            raise unavailable()
        return states

    def introduce(self, peer: Peer, player: Player, code: str) -> None:
        """Tell a room that its player is connected, and the connection how the room stands."""
        if peer.open:
            self.submit(code, Presence(player.id, online=True))
            self.submit(code, CatchUp(player.id), Recipient(peer))

    def introduce_all(self, player: str, code: str) -> None:
        """Do as `introduce` for each of the player's connections to this server."""
        for peer in self.fanout.peers_of(player):
            self.introduce(peer, peer.signed_in(), code)

    def report_round_trip(self, peer: Peer, pong: bytes) -> None:
        """If the pong completes a measurement, tell the rooms whose clocks depend on it."""
        if peer.player and (codes := self.round_trips.take_pong(peer, pong)):
            lowest = self.round_trips.lowest(self.fanout.peers_of(peer.player.id))
            for code in codes:
                self.submit(code, Presence(peer.player.id, online=True, round_trip_ms=lowest))

    def sign_in(self, peer: Peer, player: Player, device: bytes) -> None:
        self.fanout.identify(peer, player, device)
        self.announce(Signal("presence", player.id))

    def sign_out(self, peer: Peer) -> None:
        player = peer.player
        self.fanout.forget_identity(peer)
        if player:
            self.announce(Signal("presence", player.id))
        if player and not self.fanout.peers_of(player.id):
            for code in self.introduced_to(player.id):
                self.submit(code, Presence(player.id, online=False))

    def hang_up(self, peer: Peer) -> None:
        for code in self.fanout.hang_up(peer):
            self.submit(code, Audience(self.fanout.audience(code)))
        self.sign_out(peer)
