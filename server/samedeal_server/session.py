"""One connection's requests, taken in order and sent to whatever answers each."""

import logging
from dataclasses import dataclass

from samedeal_protocol.codec import Codec, Frame
from samedeal_protocol.errors import Refused
from samedeal_protocol.replies import Ok, Player, RecordReply, ServerInfo, Welcome
from samedeal_protocol.requests import (
    Create,
    Done,
    GetBoard,
    GetRecord,
    Hello,
    Join,
    ListRooms,
    MakeMove,
    Ping,
    RaceRequest,
    Request,
    RoomRequest,
)
from samedeal_server.accounts import Accounts
from samedeal_server.archive import Archive
from samedeal_server.codes import tidy_room_code
from samedeal_server.committer import unavailable
from samedeal_server.room.race import Race
from samedeal_server.room.room import HELLO_FIRST
from samedeal_server.room.step import Ask, CatchUp, Now, Presence, Step
from samedeal_server.rooms import Rooms
from samedeal_server.storage.store import StoreError
from samedeal_server.switchboard import Origin, Peer, Wire

log = logging.getLogger(__name__)

# After this many requests a connection waits for their commit, so its queue there is bounded.
_REQUESTS_PER_TURN = 128


@dataclass(frozen=True)
class Services:
    info: ServerInfo
    accounts: Accounts
    rooms: Rooms
    archive: Archive


class Session:
    def __init__(self, services: Services, wire: Wire, codec: Codec) -> None:
        self._services = services
        self._rooms = services.rooms
        self._peer = Peer(wire, codec)
        self._taken = 0

    async def receive(self, frame: Frame) -> None:
        """Take one frame. Returns when it has taken effect, which is before its reply."""
        id, request = self._peer.codec.decode_request(frame)
        origin = Origin(self._peer, id)
        try:
            if isinstance(request, Refused):
                raise request
            await self._route(request, origin)
        except Refused as refusal:
            self._rooms.reply(origin, refusal)
        except StoreError as error:
            log.error("A request failed: %s", error)
            origin.reply(unavailable())
        self._taken += 1
        if self._taken % _REQUESTS_PER_TURN == 0:
            await self._rooms.committer.settled()

    def close(self) -> None:
        self._rooms.switchboard.hang_up(self._peer)
        player = self._peer.player
        if player and not self._rooms.switchboard.online(player.id):
            for slot in self._rooms.directory.of_player(player.id):
                self._rooms.submit(slot.code, Presence(player.id, online=False))

    async def _route(self, request: Request, origin: Origin) -> None:
        rooms = self._rooms
        match request:
            case MakeMove() | GetBoard() | Done():
                player = self._player()
                if slot := rooms.directory.of_race(request.race):
                    rooms.submit(slot.code, Ask(player, request), origin)
                else:
                    await self._answer_from_record(player, request, origin)
            case Hello():
                await self._hello(request, origin)
            case Create():
                rooms.create(self._player(), request, origin)
            case ListRooms():
                rooms.reply(origin, rooms.listing())
            case Ping():
                rooms.reply(origin, Ok())
            case GetRecord():
                rooms.reply(origin, RecordReply(await self._services.archive.record(request.race)))
            case _ if not isinstance(request, RoomRequest):
                raise Refused("bad_request", "This server does not offer that request")
            case _:
                code = tidy_room_code(request.room)
                if isinstance(request, Join):
                    rooms.check_room_count(self._player(), joining=code)
                rooms.submit(code, Ask(self._peer.player, request), origin)

    async def _hello(self, hello: Hello, origin: Origin) -> None:
        rooms, accounts, known = self._rooms, self._services.accounts, self._peer.player
        if known:
            again = await accounts.find(hello.token or "")
            if again is None or again.id != known.id:
                raise Refused("forbidden", f"This connection already belongs to {known.name}")
        player, token = await accounts.greet(hello)
        rooms.switchboard.identify(self._peer, player)
        codes = [slot.code for slot in rooms.directory.of_player(player.id)]
        rooms.reply(origin, Welcome(player, token, self._services.info, codes))
        for code in codes:
            rooms.submit(code, Presence(player.id, online=True))
            rooms.submit(code, CatchUp(player.id), Origin(self._peer, expects_reply=False))

    async def _answer_from_record(
        self, player: Player, request: RaceRequest, origin: Origin
    ) -> None:
        """A resent move gets its old reply even when the room has moved on."""
        record = await self._services.archive.record(request.race)
        step = Step()
        Race.from_record(record, only=player.id).answer(player.id, request, Now(0, 0), step)
        assert step.reply is not None
        self._rooms.reply(origin, step.reply)

    def _player(self) -> Player:
        if self._peer.player is None:
            raise Refused("unauthorized", HELLO_FIRST)
        return self._peer.player
