"""Signals what a room's committed step changes outside that room."""

from collections.abc import Sequence
from dataclasses import dataclass

from samedeal_protocol.messages.rooms import AudienceEvent, GoneEvent, RoomEvent
from samedeal_server.base.signals import SendSignal, Signal
from samedeal_server.delivery.peers import Origin
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.runner import Deliver
from samedeal_server.room.step import News, Step

_LISTED = frozenset((RoomEvent, AudienceEvent, GoneEvent))


@dataclass(eq=False, kw_only=True, slots=True)
class RoomChanges:
    directory: Directory
    to_connections: Deliver
    announce: SendSignal

    def deliver(self, code: str, step: Step, origin: Origin | None) -> Sequence[News]:
        changed = bool(step.racing)
        for send in step.sends:
            changed |= type(send.event) in _LISTED
        if changed:
            self._announce(code, step)
        return self.to_connections(code, step, origin)

    def _announce(self, code: str, step: Step) -> None:
        room = self.directory.room(code)
        if not (room and room.state.options.private):
            self.announce(Signal("rooms"))
        for news in step.racing:
            for player in news.players:
                self.announce(Signal("presence", player))
