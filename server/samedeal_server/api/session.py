"""One connection's requests, taken in order and sent to whatever answers each."""

import logging
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeAlias

from msgspec import Struct

from samedeal_protocol import requests
from samedeal_protocol.codec import Codec, Frame
from samedeal_protocol.errors import Refused
from samedeal_protocol.replies import Ok, Player, Welcome
from samedeal_protocol.requests import MakeMove, RaceRequest, Request
from samedeal_server.api.services import Services
from samedeal_server.base.rate_limits import UNPACED_SHARE
from samedeal_server.delivery.peers import Caller, Peer, Wire
from samedeal_server.hosting.committer import unavailable
from samedeal_server.room.room import HELLO_FIRST
from samedeal_server.room.step import HERE, Ask
from samedeal_server.storage.database import StoreError

log = logging.getLogger(__name__)

# With this many requests waiting for a commit, a connection is not read until it is made.
_MOST_UNANSWERED = 128
# A paced connection is still read so much faster than its rate that a flood is soon refused.
_PACE_OVER_RATE = 5

Wait: TypeAlias = Coroutine[Any, Any, None]


class Session:
    __slots__ = ("_services", "peer")

    def __init__(self, services: Services, wire: Wire, codec: Codec, address: str) -> None:
        self.peer = Peer(wire, codec, address)
        self._services = services

    def receive(self, frame: Frame) -> Wait | None:
        """Take one frame. If this returns something, await it before giving the next."""
        services, peer = self._services, self.peer
        id, request = peer.codec.decode_request(frame)
        caller = Caller(peer, id)
        peer.unanswered += 1
        if wait_ms := services.rate_limits.requests.try_take(self):
            self._count_refusal()
            request = services.rate_limits.requests.refusal(wait_ms)
        # A move is nearly all that a server hears, so it goes straight to its room.
        elif type(request) is MakeMove and peer.player and peer.unanswered < _MOST_UNANSWERED:
            ask = Ask(peer.player, request, HERE, peer.alone)
            if services.router.submit_move(ask, request.race, caller):
                return None
        if not isinstance(request, Refused):
            return self._later(request, caller, services.router.hold(peer, request))
        services.rooms.reply(caller, request, certain=True)
        return self._let_replies_leave() if peer.unanswered >= _MOST_UNANSWERED else None

    def count_frame(self) -> None:
        """One that is not a request."""
        if self._services.rate_limits.requests.try_take(self):
            self._count_refusal()

    def pace_s(self) -> float:
        """How long to rest for each frame of a backlog, so that a flood leaves time for races."""
        services = self._services
        rate = services.settings.limits.requests_per_10s
        if rate is None or services.rate_limits.requests.spent(self) < UNPACED_SHARE:
            return 0
        return 10 / rate / _PACE_OVER_RATE

    def rest_s(self, paced_s: float) -> float:
        """How long to rest after a slice of backlog whose frames came to `paced_s`.

        Strangers and the refused rest in turn. A player within the rate never waits for them.
        """
        rate_limits = self._services.rate_limits
        if self.peer.player and not rate_limits.refusals.spent(self):
            return paced_s
        queued_s = rate_limits.slow_lane.join(paced_s)
        # If the allowances came back meanwhile, many floods at once would each look polite.
        rate_limits.requests.hold_back(self, queued_s)
        rate_limits.refusals.hold_back(self, queued_s)
        return queued_s + paced_s

    def close(self) -> None:
        services = self._services
        services.rate_limits.requests.forget(self)
        services.rate_limits.refusals.forget(self)
        services.live_boards.hang_up(self.peer)
        services.matchmaker.hang_up(self.peer)
        services.rooms.fanout.hang_up(self.peer)
        services.router.sign_out(self.peer)

    def _count_refusal(self) -> None:
        if self._services.rate_limits.refusals.try_take(self):
            self.peer.wire.evict("flood")

    async def _let_replies_leave(self) -> None:
        await self._services.rooms.committer.settled()

    async def _later(
        self, request: Request, caller: Caller, hold: Awaitable[object] | None
    ) -> None:
        rooms = self._services.rooms
        try:
            if hold:
                await hold
            if self.peer.unanswered >= _MOST_UNANSWERED:
                await self._let_replies_leave()
            if (body := await self._answer(request, caller)) is not None:
                rooms.reply(caller, body, certain=not isinstance(request, requests.Ping))
        except Refused as refusal:
            rooms.reply(caller, refusal)
        except StoreError as error:
            log.error("A request failed: %s", error)
            caller.reply(unavailable())
        except Exception:
            log.exception("A request failed")
            caller.reply(unavailable("The server failed on that request"))

    async def _answer(self, request: Request, caller: Caller) -> Struct | None:
        """The reply, or None if it is left to somebody else."""
        services, peer = self._services, self.peer
        if isinstance(request, RaceRequest):
            return await self._play(self._player(), request, caller)
        if isinstance(request, requests.RoomRequest):
            await services.room_requests.show_in(request, caller)
        elif isinstance(request, requests.Ping):
            return Ok()
        elif isinstance(request, requests.Hello):
            await self._hello(request, caller)
        elif isinstance(request, requests.Create):
            return await services.room_requests.create(self._player(), request, caller)
        elif isinstance(request, requests.Query):
            return await services.queries.answer(request, peer.player, peer.address)
        elif isinstance(request, requests.Analyse):
            await services.analyst.take(request, caller)
        else:
            services.rate_limits.queries.take(peer.address)
            if isinstance(request, requests.AccountRequest):
                return await services.accounts.answer(self._player(), request, peer)
            return await self._compete(request, caller)
        return None

    async def _compete(self, request: requests.ContestRequest, caller: Caller) -> Struct | None:
        services = self._services
        match request:
            case requests.Daily():
                await services.dailies.enter(self._player(), request, caller)
                return None
            case requests.Subscribe():
                return await services.live_boards.subscribe(self.peer, request.game)
            case requests.Unsubscribe():
                services.live_boards.unsubscribe(self.peer, request.game)
            case requests.Quick():
                return await services.matchmaker.queue(self._player(), request.game, self.peer)
            case requests.Unqueue():
                await services.matchmaker.unqueue(self._player())
        return Ok()

    async def _hello(self, hello: requests.Hello, caller: Caller) -> None:
        services, peer = self._services, self.peer
        player, token, device = await services.accounts.greet(hello, peer)
        services.rooms.fanout.identify(peer, player, device)
        codes = await services.router.rooms_of(player.id)
        services.rooms.reply(caller, Welcome(player, token, services.info, codes), certain=True)
        for code in codes:
            services.router.introduce(peer, player, code)

    async def _play(self, player: Player, request: RaceRequest, caller: Caller) -> Struct | None:
        services = self._services
        if code := await services.router.find_room_of(request.race):
            services.router.submit(code, Ask(player, request), caller)
            return None
        return await services.archive.answer_again(player, request, self.peer.address)

    def _player(self) -> Player:
        if self.peer.player is None:
            raise Refused("unauthorized", HELLO_FIRST)
        return self.peer.player
