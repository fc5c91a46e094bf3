"""The way in: one player's, or one spectator's, connection to a server."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Self, TypedDict, Unpack

from samedeal_client.address import DEFAULT_SERVER, Address, BadAddress, parse_room
from samedeal_client.link import Link
from samedeal_client.room import Room
from samedeal_protocol.deals import DealKind
from samedeal_protocol.errors import Refused
from samedeal_protocol.events import (
    BoardEvent,
    Event,
    GoneEvent,
    MovedEvent,
    ProgressEvent,
    ResultEvent,
    RoomEvent,
)
from samedeal_protocol.records import Record
from samedeal_protocol.replies import InRoom, Ok, Player, RecordReply, RoomList, ServerInfo, Welcome
from samedeal_protocol.requests import (
    Boards,
    Create,
    GetRecord,
    Hello,
    Join,
    ListRooms,
    Ping,
    Watch,
)

_MISSED = "The room closed, or you were removed, while the connection was down"


class RoomOptions(TypedDict, total=False):
    seats: int
    deal: DealKind | None
    seed: str | None
    limit_s: int
    countdown_s: int
    undo: bool
    private: bool
    boards: Boards


def new_token() -> str:
    """A secret to register with. Save it first, and a lost reply cannot lose the account."""
    return secrets.token_urlsafe(32)


class Client:
    """Use it in `async with`.

    Give a `name` to register, a `token` to return, both for whichever applies, or neither to
    watch. When the connection drops, the client reconnects and resends what was unanswered, and
    calls simply take longer. After `patience_s` seconds without success (never, if None) they
    raise ConnectionFailed. A request that the server turns down raises Refused.
    """

    def __init__(
        self,
        server: str | Address = DEFAULT_SERVER,
        *,
        name: str | None = None,
        token: str | None = None,
        bot: bool = False,
        patience_s: float | None = 60,
    ) -> None:
        self.address = Address.parse(server) if isinstance(server, str) else server
        self.token = new_token() if token is None and name is not None else token
        self.player: Player | None = None
        self.server: ServerInfo | None = None  # Known after a hello.
        self._name = name
        self._bot = bot
        self._link = Link(self.address, patience_s, self._take, self._return)
        self._rooms: dict[str, Room] = {}
        self._watched: set[str] = set()

    async def __aenter__(self) -> Self:
        await self._link.open()
        try:
            if self.token is not None:
                await self._link.send(
                    Hello(self._name, self.token, self._bot), Welcome, self._greeted
                )
                await self._caught_up()
        except BaseException:
            await self._link.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        """Disconnect. Seats are kept: use `Room.leave` to give one up."""
        await self._link.close()

    @property
    def connected(self) -> bool:
        return self._link.connected

    @property
    def rooms(self) -> list[Room]:
        """Those that you sit in or watch, including any from an earlier connection."""
        return [room for room in self._rooms.values() if not room.gone]

    async def create(self, game: str, **options: Unpack[RoomOptions]) -> Room:
        """Open a room and sit down as its host."""
        return await self._enter(Create(game, key=secrets.token_hex(8), **options))

    async def join(self, room: str) -> Room:
        """Sit down in a room, given its code or link. If you sit there already, return to it."""
        return await self._enter(Join(self._code(room)))

    async def watch(self, room: str) -> Room:
        return await self._enter(Watch(self._code(room)))

    async def list_rooms(self) -> RoomList:
        return await self._link.send(ListRooms(), RoomList)

    async def record(self, race: str) -> Record:
        """A finished race, by its id."""
        return (await self._link.send(GetRecord(race), RecordReply)).record

    def on_change(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call this after anything may have changed. Returns a function that stops it."""
        return self._link.changes.listen(listener)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until a condition on this client's rooms and races holds."""
        await self._link.changes.until(condition)

    def _code(self, room: str) -> str:
        address, code = parse_room(room)
        if address not in (None, self.address):
            raise BadAddress(f"That link is to {address}, but this client is on {self.address}")
        return code

    async def _enter(self, request: Create | Join | Watch) -> Room:
        def entered(reply: InRoom | Refused) -> None:
            self._forget_gone_rooms()
            if isinstance(request, Watch) and isinstance(reply, InRoom):
                self._watched.add(reply.room)

        code = (await self._link.send(request, InRoom, entered)).room
        await self._caught_up()
        if code not in self._rooms:
            raise Refused("not_found", f"Room {code} has closed")
        return self._rooms[code]

    async def _caught_up(self) -> None:
        """Wait for the events that earlier requests caused: this reply is queued behind them."""
        await self._link.send(Ping(), Ok)

    def _take(self, event: Event) -> None:
        if isinstance(event, RoomEvent):
            room = self._rooms.get(event.room)
            if room and not room.gone:
                room._take(event)
            else:
                me = self.player.id if self.player else None
                self._rooms[event.room] = Room(self._link, me, event)
        elif isinstance(event, GoneEvent):
            if event.room in self._rooms:
                self._rooms[event.room]._lose(event.message)
        elif isinstance(event, BoardEvent | MovedEvent | ProgressEvent | ResultEvent):
            for room in self._rooms.values():
                if room.race and room.race.id == event.race:
                    room.race._take(event)

    def _forget_gone_rooms(self) -> None:
        for code in [code for code, room in self._rooms.items() if room.gone]:
            del self._rooms[code]
            self._watched.discard(code)

    def _return(self) -> None:
        if self.player:
            self._link.send(Hello(token=self.token), Welcome, self._greeted, resend=False)
        self._forget_gone_rooms()
        for code in self._watched:
            self._link.send(Watch(code), InRoom, partial(self._watched_again, code), resend=False)

    def _greeted(self, reply: Welcome | Refused) -> None:
        if isinstance(reply, Refused):
            self._link.fail(reply)
            return
        self.player, self.server = reply.player, reply.server
        for room in self.rooms:
            if room.code not in reply.rooms and room.code not in self._watched:
                room._lose(_MISSED)

    def _watched_again(self, code: str, reply: InRoom | Refused) -> None:
        if isinstance(reply, Refused) and code in self._rooms:
            self._rooms[code]._lose("The room closed while the connection was down")
