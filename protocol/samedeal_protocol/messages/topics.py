"""Being told of changes, in place of asking again and again."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from samedeal_protocol.messages.base import BaseRequest, Ok
from samedeal_protocol.messages.rooms import RoomList

MAX_TOPICS = 20
_Topic = Annotated[str, Meta(max_length=200)]


class Presence(Struct, frozen=True):
    """Which members of a club are connected, and which of those are in a race. Both hold ids."""

    online: list[str]
    racing: list[str]


class Listening(Struct, frozen=True, omit_defaults=True):
    topic: str  # As its events name it: a club's code is tidied, and a player is named by id.
    rooms: RoomList | None = None  # It is set for the topic `rooms`.
    presence: Presence | None = None  # It is set for a topic `presence:CODE`.


class ChangedEvent(Struct, frozen=True, omit_defaults=True, tag="changed"):
    """What the topic covers may have changed, so ask for it again, unless it is in here."""

    topic: str
    rooms: RoomList | None = None
    presence: Presence | None = None
    ended: bool = False  # The receiver has lost the right to the topic, and is told no more.


class Listen(BaseRequest[Listening], frozen=True):
    topic: _Topic


class Unlisten(BaseRequest[Ok], frozen=True):
    topic: _Topic


TopicRequest: TypeAlias = Listen | Unlisten
