"""Searching for a rated rival."""

from typing import TypeAlias

from msgspec import Struct

from samedeal_protocol.messages.base import BaseRequest, Ok, Strength


class Queued(Struct, frozen=True):
    rating: int
    room: str | None = None  # Set if the player is already in a quick match, and so not queued.


class Searcher(Struct, frozen=True):
    """Somebody who is waiting for a quick match."""

    name: str
    bot: bool
    game: str
    rating: int


class BotOfferEvent(Struct, frozen=True, tag="bot_offer"):
    """No rival has come yet. The wait goes on until `unqueue`."""

    game: str
    strength: Strength


class MatchedEvent(Struct, frozen=True, tag="matched"):
    """The wait is over. The room's first event may come before or after this one."""

    room: str


class SearchEndedEvent(Struct, frozen=True, tag="search_ended"):
    """The wait is over with no match, because of something that the player did elsewhere."""

    game: str
    reason: str  # `racing`, `replaced` or `cancelled`.
    message: str


class Quick(BaseRequest[Queued], frozen=True):
    """Wait for a rival, for as long as this connection lasts."""

    game: str


class Unqueue(BaseRequest[Ok], frozen=True):
    pass


QuickRequest: TypeAlias = Quick | Unqueue
