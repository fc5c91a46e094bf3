"""One connection's requests: decoded, counted, and taken in the order that they came."""

import logging
from collections.abc import Awaitable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeAlias

from samedeal_protocol.codec import Frame
from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.racing import MakeMove
from samedeal_protocol.messages.server import Ping
from samedeal_protocol.messages.unions import Request
from samedeal_server.api.pacing import Pacing
from samedeal_server.api.services import Services
from samedeal_server.base.refusals import unavailable
from samedeal_server.delivery.peers import Caller, Peer
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.router import Router
from samedeal_server.room.step import HERE, Ask
from samedeal_server.storage.engines.database import StoreError

log = logging.getLogger(__name__)

# With this many requests waiting for a commit, a connection is not read until it is made.
_MOST_UNANSWERED = 128

Wait: TypeAlias = Coroutine[Any, Any, None]


@dataclass(eq=False, slots=True)
class Session:
    services: Services
    router: Router
    committer: Committer
    pacing: Pacing
    peer: Peer

    def receive(self, frame: Frame) -> Wait | None:
        """Take one frame. If this returns something, await it before giving the next."""
        peer = self.peer
        id, request = peer.codec.decode_request(frame)
        caller = Caller(peer, id)
        peer.unanswered += 1
        if too_many := self.pacing.count_frame(peer):
            request = too_many
        # A move is nearly all that a server hears, so it goes straight to its room.
        elif type(request) is MakeMove and peer.player and peer.unanswered < _MOST_UNANSWERED:
            ask = Ask(peer.player, request, HERE, peer.alone)
            if self.router.submit_move(ask, request.race, caller):
                return None
        if not isinstance(request, Refused):
            return self._answer(request, caller, self.router.hold(peer, request))
        self.committer.reply(caller, request, certain=True)
        return self._let_replies_leave() if peer.unanswered >= _MOST_UNANSWERED else None

    def receive_pong(self, payload: bytes) -> None:
        self.router.report_round_trip(self.peer, payload)

    def close(self) -> None:
        self.pacing.forget(self.peer)
        self.services.hang_up(self.peer)
        self.router.hang_up(self.peer)

    async def _let_replies_leave(self) -> None:
        await self.committer.settled()

    async def _answer(
        self, request: Request, caller: Caller, hold: Awaitable[object] | None
    ) -> None:
        try:
            if hold:
                await hold
            if self.peer.unanswered >= _MOST_UNANSWERED:
                await self._let_replies_leave()
            end_turn = await self.pacing.admission.enter(type(request), self.peer.address)
            try:
                if (body := await self.services.answer(request, caller)) is not None:
                    self.committer.reply(caller, body, certain=not isinstance(request, Ping))
            finally:
                # Much of a request's work is in its commit, and in the deliveries after that.
                self.committer.submit(None, (), lambda _: end_turn())
        except Refused as refusal:
            self.committer.reply(caller, refusal)
        except StoreError as error:
            log.error("A request failed: %s", error)
            caller.reply(unavailable())
        except Exception:
            log.exception("A request failed")
            caller.reply(unavailable("The server failed on that request"))
