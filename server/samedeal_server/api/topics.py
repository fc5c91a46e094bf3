"""The topics that a connection can listen to: who may, and which signals change each."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from typing import assert_never

from msgspec import Struct

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import Ok
from samedeal_protocol.messages.topics import MAX_TOPICS, Listen, Listening, TopicRequest, Unlisten
from samedeal_server.accounts.lookup import find_account
from samedeal_server.api.listeners import Audience, Listeners
from samedeal_server.api.room_list_feed import RoomListFeed
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import tidy_room_code
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.signals import ANY, Kind, Signals
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Peer
from samedeal_server.storage.store import Store

# For each signal, the topics that everybody is told of.
_FOR_ALL: dict[Kind, tuple[str, ...]] = {
    "boards": ("dailies",),
    "ratings": ("ratings",),
    "public_tournaments": ("tournaments",),
    "moderation": ("moderation",),
    "account": ("moderation", "tournaments", "club:"),
}
# For each signal about a player, the topics that only this player is told of.
_FOR_THE_PLAYER: dict[Kind, tuple[str, ...]] = {
    "attempts": ("dailies",),
    "own_tournaments": ("tournaments", "clubs", "club:"),
    "memberships": ("tournaments", "clubs", "club:"),
    "private_results": ("player:",),
    "devices": ("devices",),
}
_OPEN_TO_ALL = ("dailies", "ratings", "tournaments", "clubs", "devices")
_QUERIES_FOR_A_PAGE = 3
_MEMBERS_FOR_A_QUERY = 50


@dataclass(eq=False, kw_only=True)
class Topics:
    store: Store
    room_list: RoomListFeed
    fanout: Fanout
    signals: Signals
    queries: RateLimit
    tasks: Tasks
    clock: Clock
    daily_games: int
    listeners: Listeners = field(init=False)
    # The members of each club whose page somebody has open.
    _members: dict[str, Collection[str]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.listeners = Listeners(
            audience_of=self._audience,
            fanout=self.fanout,
            queries=self.queries,
            tasks=self.tasks,
            clock=self.clock,
        )
        on = self.signals.on
        for kind, topics in _FOR_ALL.items():
            on(kind, partial(self._tell_all, topics))
        for kind, topics in _FOR_THE_PLAYER.items():
            on(kind, partial(self._tell_player, topics))
        on("rooms", self._rooms_changed)
        on("tickets", self._rooms_changed)
        on("account", self._profile_changed)
        on("results", self._profile_changed)
        on("club", self._club_changed)
        on("presence", self._presence_changed)

    async def answer(self, request: TopicRequest, peer: Peer) -> Struct:
        """Raises Refused."""
        match request:
            case Listen(topic="rooms"):
                return Listening("rooms", await self.room_list.add(peer))
            case Listen():
                return Listening(await self._listen(request.topic, peer))
            case Unlisten(topic="rooms"):
                self.room_list.remove(peer)
                return Ok()
            case Unlisten():
                self.listeners.remove(peer, request.topic)
                return Ok()
            case _:
                assert_never(request)

    def hang_up(self, peer: Peer) -> None:
        self.room_list.remove(peer)
        self.listeners.hang_up(peer)

    async def _listen(self, typed: str, peer: Peer) -> str:
        topic = typed if typed in _OPEN_TO_ALL else await self._look_up(typed, peer)
        listened = self.listeners.topics_of(peer)
        if topic not in listened and len(listened) >= MAX_TOPICS:
            why = f"A connection can listen to {MAX_TOPICS} topics: `unlisten` one first"
            raise Refused("rate_limited", why, 1000)
        self.listeners.add(peer, topic)
        return topic

    async def _look_up(self, typed: str, peer: Peer) -> str:
        """The name of a topic that this connection has the right to. Raises Refused."""
        self.queries.take(peer.address)
        match typed.split(":", 1):
            case ["player", name]:
                return f"player:{(await find_account(self.store.players, name)).player.id}"
            case ["club", code]:
                club = tidy_room_code(code)
                await self.store.clubs.require(peer.signed_in().id, club)
                self._members[f"club:{club}"] = await self.store.clubs.member_ids(club)
                return f"club:{club}"
            case ["moderation"]:
                if not await self.store.players.is_moderator(peer.signed_in().id):
                    raise Refused("forbidden", "Only a moderator can do that")
                return typed
            case _:
                known = ", ".join(("rooms", *_OPEN_TO_ALL, "club:CODE", "player:ID", "moderation"))
                raise Refused("bad_request", f"There is no topic {quoted(typed)}: try {known}")

    async def _audience(self, topic: str) -> Audience:
        match topic.split(":", 1):
            case ["club", code]:
                members = self._members[topic] = await self.store.clubs.member_ids(code)
                return Audience(members, _QUERIES_FOR_A_PAGE + len(members) // _MEMBERS_FOR_A_QUERY)
            case ["moderation"]:
                return Audience(await self.store.players.moderator_ids(), _QUERIES_FOR_A_PAGE)
            case ["dailies"]:  # A page may show a board for each game.
                return Audience(None, 1 + self.daily_games)
            case _:
                return Audience(None, _QUERIES_FOR_A_PAGE)

    def _tell_all(self, prefixes: tuple[str, ...], _key: str) -> None:
        for prefix in prefixes:
            for topic in self.listeners.topics(prefix) if prefix.endswith(":") else (prefix,):
                self.listeners.changed(topic)

    def _tell_player(self, prefixes: tuple[str, ...], player: str) -> None:
        if player == ANY:
            self._tell_all(prefixes, player)
        for prefix in prefixes:
            self.listeners.changed_for(player, prefix)

    def _rooms_changed(self, _key: str) -> None:
        self.room_list.changed()

    def _profile_changed(self, player: str) -> None:
        self._tell_all((f"player:{player}",), player)

    def _club_changed(self, code: str) -> None:
        self._tell_all((f"club:{code}",), code)
        if code != ANY and "clubs" in self.listeners:
            self.tasks.start(self, code, partial(self._tell_members, code))

    async def _tell_members(self, club: str) -> None:
        for player in await self.store.clubs.member_ids(club):
            self.listeners.changed_for(player, "clubs")

    def _presence_changed(self, player: str) -> None:
        for topic, members in tuple(self._members.items()):
            if topic not in self.listeners:
                del self._members[topic]
            elif player == ANY or player in members:
                self.listeners.changed(topic)
