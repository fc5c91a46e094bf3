"""Answers `hello`: signs the connection in, and brings it back into its player's rooms."""

from dataclasses import dataclass

from samedeal_protocol.messages.accounts import Hello, Welcome
from samedeal_protocol.messages.server import ServerInfo
from samedeal_server.accounts.sign_in import SignIn
from samedeal_server.delivery.peers import Caller, Recipient
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.router import Router
from samedeal_server.room.step import CatchUp


@dataclass(eq=False)
class Greeter:
    sign_in: SignIn
    router: Router
    committer: Committer
    info: ServerInfo

    async def answer(self, hello: Hello, caller: Caller) -> None:
        """It sends the reply itself, so that the rooms' events follow that. Raises Refused."""
        peer = caller.peer
        player, token, device = await self.sign_in.greet(hello, peer)
        self.router.sign_in(peer, player, device)
        moderator = await self.sign_in.is_moderator(player)
        codes = await self.router.rooms_of(player.id)
        self.committer.reply(
            caller, Welcome(player, token, self.info, codes, moderator), certain=True
        )
        for code in codes:
            self.router.introduce(peer, player, code)
        for code in tuple(peer.watching.keys() - codes):  # A caster is shown more than before.
            self.router.submit(code, CatchUp(player.id, watching=True), Recipient(peer))
