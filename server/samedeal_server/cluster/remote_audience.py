"""This node's rooms, as connections on other nodes reach them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_server.cluster.messages import Delivery, Moved, Order, OtherRaces, Seated, pack_reply
from samedeal_server.cluster.transport import Transport
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Origin
from samedeal_server.hosting.directory import Directory
from samedeal_server.room.journal import DropRoom, Sit
from samedeal_server.room.step import CatchUp, Command, News, Presence, Send, Step


class _RemoteCaller(Struct):
    """A command from another node."""

    transport: Transport
    node: int
    room: str
    ticket: int

    @property
    def peer(self) -> None:
        return None

    def reply(self, body: Struct | Refused) -> None:
        self.transport.send(
            self.node,
            Delivery(room=self.room, sends=[], ticket=self.ticket, reply=pack_reply(body)),
        )


class RemoteAudience:
    def __init__(self, directory: Directory, fanout: Fanout, transport: Transport) -> None:
        self._directory = directory
        self._fanout = fanout
        self._transport = transport
        # For each room: the nodes that hear of it, and whether each has spectators.
        self._hearing: dict[str, dict[int, bool]] = {}

    def admit(self, node: int, order: Order) -> tuple[Command, Origin | None] | None:
        """Returns the command for the room, and whom it answers. None if the room is not here."""
        code, command = order.room, order.command
        if self._directory.room(code) is None:
            self._transport.send(node, Moved(code))
            return None
        hearing = self._hearing.setdefault(code, {})
        if isinstance(command, CatchUp):
            hearing[node] = hearing.get(node, False) or command.watching
        else:
            hearing.setdefault(node, False)
            command = replace(command, node=node)
        if order.ticket is None:
            return command, None
        return command, _RemoteCaller(self._transport, node, code, order.ticket)

    def deliver(self, code: str, step: Step, origin: Origin | None) -> Sequence[News]:
        """Do as `Fanout.deliver`, and send each other node its part of the step, once."""
        asker = origin if isinstance(origin, _RemoteCaller) else None
        for node in self._transport.nodes if step.racing else ():
            self._transport.send(node, OtherRaces(step.racing))
        hearing = self._hearing.get(code, {})
        for node, watched in hearing.items():
            asked = asker and node == asker.node
            if not asked and (sends := self._sends_for(node, code, step, watched)):
                self._transport.send(node, Delivery(code, sends))
        if asker:
            sends = self._sends_for(asker.node, code, step, hearing.get(asker.node, False))
            reply = None if step.reply is None else pack_reply(step.reply)
            message = Delivery(
                room=code,
                sends=sends,
                ticket=asker.ticket,
                reply=reply,
                watch=step.watch,
                for_asker=step.for_asker,
            )
            self._transport.send(asker.node, message)
            if step.watch:
                hearing[asker.node] = True
        news = self._fanout.deliver(code, step, None if asker else origin)
        if step.saved:
            news = (*news, *self._tell_of_seats(code, step))
        if any(type(write) is DropRoom for write in step.writes):
            self._hearing.pop(code, None)
        return news

    def reset(self, code: str) -> None:
        """The room has been read back, so other nodes must introduce their connections again."""
        for node in self._hearing.pop(code, ()):
            self._transport.send(node, Moved(code))

    def forget(self, node: int, code: str | None = None) -> list[str]:
        """The node has nobody in this room or, with no code, in any. Returns those that it left."""
        left = []
        for each in list(self._hearing) if code is None else [code]:
            if self._hearing.get(each, {}).pop(node, None) is not None:
                if not self._hearing[each]:
                    del self._hearing[each]
                left.append(each)
        return left

    def clear(self) -> None:
        self._hearing.clear()

    def _sends_for(self, node: int, code: str, step: Step, watched: bool) -> list[Send]:
        room = self._directory.room(code)

        def concerns(send: Send) -> bool:
            if room and not send.echo:  # A move, for its player's other connections.
                return any(node in room.crowd.nodes_of(player) for player in send.players)
            return bool(send.players) or (watched and (send.watchers or bool(send.casters)))

        return list(filter(concerns, step.sends))

    def _tell_of_seats(self, code: str, step: Step) -> list[Presence]:
        """A player who sits down may have connections on any node. Returns those who are here."""
        present = []
        for write in step.writes:
            if isinstance(write, Sit) and write.seated:
                if self._fanout.peers_of(write.player):
                    present.append(Presence(write.player, online=True))
                for node in self._transport.nodes:
                    if node not in self._hearing.get(code, ()):
                        self._transport.send(node, Seated(code, write.player))
        return present
