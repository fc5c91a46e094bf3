"""Answers `hello`: signs the connection in, and brings it back into its player's rooms."""

from dataclasses import dataclass

from samedeal_protocol.messages.accounts import Hello, Welcome
from samedeal_protocol.messages.server import ServerInfo
from samedeal_server.accounts.sign_in import SignIn
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Caller, Recipient
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.router import Router
from samedeal_server.room.step import CatchUp


@dataclass(eq=False)
class Greeter:
    _sign_in: SignIn
    _fanout: Fanout
    _router: Router
    _committer: Committer
    _info: ServerInfo

    async def answer(self, hello: Hello, caller: Caller) -> None:
        """It sends the reply itself, so that the rooms' events follow that. Raises Refused."""
        peer = caller.peer
        player, token, device = await self._sign_in.greet(hello, peer)
        self._fanout.identify(peer, player, device)
        moderator = await self._sign_in.is_moderator(player)
        codes = await self._router.rooms_of(player.id)
        self._committer.reply(
            caller, Welcome(player, token, self._info, codes, moderator), certain=True
        )
        for code in codes:
            self._router.introduce(peer, player, code)
        for code in tuple(peer.watching.keys() - codes):  # A caster is shown more than before.
            self._router.submit(code, CatchUp(player.id, watching=True), Recipient(peer))
