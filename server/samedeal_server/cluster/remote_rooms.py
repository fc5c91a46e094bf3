"""Other nodes' rooms, as this node's connections reach them."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.rooms import GoneEvent, RoomEvent
from samedeal_server.base.refusals import no_such_room, unavailable
from samedeal_server.base.tasks import Tasks, wait_briefly
from samedeal_server.cluster.messages import Delivery, Order, Relayable, Uninterested, unpack_reply
from samedeal_server.cluster.tickets import Tickets
from samedeal_server.cluster.transport import Transport
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Origin, Recipient
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.journal import RoomState
from samedeal_server.room.step import Audience, Command, Presence, Send, Step
from samedeal_server.storage.races.rooms import RoomStore

_PATIENCE_S = 2.5  # How long a command waits for its answer, or for its room to find an owner.
_LOOK_AGAIN_S = 0.1
_OUT_OF_REACH = "That room is out of reach just now"


@dataclass(slots=True)
class _RemoteRoom:
    owner: int | None = None  # None while it is being looked for.
    stale: bool = False  # Connections here may have missed some of it.
    race: str | None = None
    players: set[str] = field(default_factory=set)  # Its members who are connected here.
    waiting: list[tuple[Relayable, int | None]] = field(default_factory=list)


class RemoteRooms:
    def __init__(
        self,
        store: RoomStore,
        directory: Directory,
        runner: Runner,
        fanout: Fanout,
        transport: Transport,
        tasks: Tasks,
    ) -> None:
        self.of_race: dict[str, str] = {}
        self.tickets = Tickets()
        self._store = store
        self._directory = directory
        self._runner = runner
        self._fanout = fanout
        self._tasks = tasks
        self._transport = transport
        self._far: dict[str, _RemoteRoom] = {}
        self._sought: set[str] = set()
        self._more_sought = asyncio.Event()
        self._of_player: dict[str, set[str]] = {}

    def route(self, code: str, command: Command, origin: Origin | None = None) -> None:
        """Give the command to its room, whether that is on this node or on another."""
        # It stays behind any earlier command that is on its way, even if the room has come here.
        local = self._directory.get(code) and not self.tickets.any_for(code)
        if local or not isinstance(command, Relayable):
            self._runner.submit(code, command, origin)
        else:
            self._send(code, command, origin)

    def rooms_of(self, player: str) -> list[str]:
        return list(self._of_player.get(player, ()))

    def take(self, message: Delivery) -> None:
        code, origin = message.room, self.tickets.redeem(message.ticket)
        reply = unpack_reply(*message.reply) if message.reply else None
        step = Step([], reply, message.watch, message.sends, message.for_asker)
        self._deliver(code, step, origin)
        if isinstance(reply, Refused) and reply.code == "unavailable":
            self.lose_track(code)
        for event in (*(send.event for send in message.sends), *message.for_asker):
            if type(event) is RoomEvent and code in self._far:
                self._learn(code, event.race, [player.id for player in event.players])
        for send in message.sends:
            if type(send.event) is GoneEvent and code in self._far:
                for player in send.players:
                    self._note(code, player, present=False)

    def lose_track(self, code: str, players: Iterable[str] = ()) -> None:
        """Fail what is on its way there, find the room again, and bring everybody up to date."""
        far = self._seek(code)
        if far.owner is not None:
            self.tickets.fail(code, unavailable(_OUT_OF_REACH))
        far.owner, far.stale = None, True
        for player in players:
            self._note(code, player, present=True)

    def lose_track_of(self, node: int | None) -> None:
        """Lose track of every room on that node or, given None, on any node."""
        for code, far in list(self._far.items()):
            if node in (None, far.owner):
                self.lose_track(code)

    def sweep(self) -> None:
        """Give up on what has waited too long, and forget the rooms that nobody here is in."""
        for code in self.tickets.older_than(_PATIENCE_S):
            self.lose_track(code)
            self.tickets.fail(code, unavailable(_OUT_OF_REACH))
        for code, far in list(self._far.items()):
            if not (far.players or self.tickets.any_for(code) or self._fanout.watchers(code)):
                if far.owner is not None:
                    self._transport.send(far.owner, Uninterested(code))
                self._drop(code)

    def _send(self, code: str, command: Relayable, origin: Origin | None) -> None:
        far = self._far.get(code) or self._seek(code)
        ticket = self.tickets.issue(code, origin) if origin else None
        if isinstance(command, Presence):
            self._note(code, command.player, present=command.online)
        if far.owner is not None:
            self._transport.send(far.owner, Order(code, command, ticket))
        elif ticket is not None or not far.stale:  # A resync will say who is here.
            far.waiting.append((command, ticket))

    def _deliver(self, code: str, step: Step, origin: Origin | None) -> None:
        for news in self._fanout.deliver(code, step, origin):
            self.route(code, news)

    def _seek(self, code: str) -> _RemoteRoom:
        self._sought.add(code)
        self._more_sought.set()
        self._tasks.start(self, "Finding rooms", self._find_rooms)
        return self._far.setdefault(code, _RemoteRoom())

    async def _find_rooms(self) -> None:
        while self._sought:
            self._more_sought.clear()
            codes = list(self._sought)
            owners = await self._store.owners(codes)
            for code in self._sought.intersection(codes):
                self._settle(code, owners.get(code))
            await wait_briefly(self._more_sought, _LOOK_AGAIN_S if self._sought else 0)

    def _settle(self, code: str, found: tuple[int, RoomState] | None) -> None:
        far = self._far[code]
        if found is None:
            gone = GoneEvent(code, "closed", "The room has closed")
            self._deliver(code, Step(sends=[Send(gone, tuple(far.players), watchers=True)]), None)
            self.tickets.fail(code, no_such_room(code))
            self._drop(code)
            return
        owner, state = found
        here = self._directory.room(code) is not None
        if not here and not self._transport.reaches(owner):
            return
        waiting, far.waiting = [w for w in far.waiting if w[1] is None or w[1] in self.tickets], []
        if far.stale and (out := tuple(far.players - state.members.keys())):
            gone = GoneEvent(code, "removed", "You are no longer in the room")
            self._deliver(code, Step(sends=[Send(gone, out)]), None)
        if here:  # It told this node's connections how it stands as it was read back.
            origins = [self.tickets.redeem(ticket) for _, ticket in waiting]
            self._drop(code)
            for (command, _), origin in zip(waiting, origins, strict=True):
                self._runner.submit(code, command, origin)
            return
        self._sought.discard(code)
        far.owner = owner
        if far.stale:
            self._resync(code, state)
        for command, ticket in waiting:
            self._transport.send(owner, Order(code, command, ticket))

    def _resync(self, code: str, state: RoomState) -> None:
        far = self._far[code]
        far.stale = False
        for player in tuple(far.players):
            self._note(code, player, present=False)
        for player in state.members:
            self._send(code, Presence(player, online=bool(self._fanout.peers_of(player))), None)
        self._send(code, Audience(self._fanout.audience(code)), None)
        for peer, catch_up in self._fanout.catch_ups(code, far.players):
            self._send(code, catch_up, Recipient(peer))

    def _learn(self, code: str, race: str | None, members: list[str]) -> None:
        far = self._far[code]
        if race and race != far.race:
            self.of_race.pop(far.race or "", None)
            far.race, self.of_race[race] = race, code
        for player in far.players.difference(members):
            self._note(code, player, present=False)
        for player in members:
            if player not in far.players and self._fanout.peers_of(player):
                self._send(code, Presence(player, online=True), None)

    def _note(self, code: str, player: str, *, present: bool) -> None:
        if present:
            self._far[code].players.add(player)
            self._of_player.setdefault(player, set()).add(code)
        elif player in self._far[code].players:
            self._far[code].players.remove(player)
            self._of_player[player].remove(code)
            if not self._of_player[player]:
                del self._of_player[player]

    def _drop(self, code: str) -> None:
        for player in tuple(self._far[code].players):
            self._note(code, player, present=False)
        self.of_race.pop(self._far.pop(code).race or "", None)
        self._sought.discard(code)
