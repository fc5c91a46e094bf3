"""Something on the server whose changes the client is told of."""

from collections.abc import Callable

from samedeal_client.link import Link
from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.rooms import RoomList
from samedeal_protocol.messages.topics import ChangedEvent, Listen, Listening, Presence


class Topic:
    """Get one from `Client.listen`, and only then ask for what it covers."""

    def __init__(self, link: Link, reply: Listening, on_close: Callable[["Topic"], None]) -> None:
        self.name = reply.topic
        self.rooms: RoomList | None = reply.rooms  # The topic `rooms` keeps it up to date.
        self.presence: Presence | None = reply.presence  # So does a topic `presence:CODE`.
        self._link = link
        self._on_close = on_close
        self._changed = False
        self._ended: Refused | None = None

    async def changed(self) -> None:
        """Wait until it may have changed since this last returned. A reconnection counts.

        Raises Refused once the topic is closed, or you have lost the right to it.
        """
        await self._link.changes.until(lambda: self._changed or self._ended)
        if self._ended:
            raise self._ended
        self._changed = False

    def close(self) -> None:
        if not self._ended:
            self._end(Refused("bad_request", f"The topic {self.name} is closed"))
            self._link.changes.announce()

    def _take(self, event: ChangedEvent) -> None:
        self.rooms, self.presence, self._changed = event.rooms, event.presence, True
        if event.ended:
            self._end(Refused("forbidden", f"You may no longer listen to {self.name}"))

    def _listen_again(self) -> None:
        def answered(reply: Listening | Refused) -> None:
            if isinstance(reply, Refused):
                self._end(reply)
            else:
                self.rooms, self.presence, self._changed = reply.rooms, reply.presence, True

        self._link.send(Listen(self.name), answered, resend=False)

    def _end(self, why: Refused) -> None:
        if not self._ended:
            self._ended = why
            self._on_close(self)
