"""Brings this server's connections and rooms up to date with an account that has changed."""

from dataclasses import dataclass

from samedeal_protocol.messages.accounts import AccountEvent, SignedOutEvent
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.router import Router
from samedeal_server.room.step import Changed
from samedeal_server.storage.players.players import PlayerStore

BANNED = "This account is banned from this server"


@dataclass(eq=False)
class AccountChanges:
    players: PlayerStore
    directory: Directory
    router: Router
    fanout: Fanout

    async def apply(self, id: str) -> None:
        # A connection that signs in while the tokens are being read must not be judged by them.
        peers = self.fanout.peers_of(id)
        account = await self.players.by_id(id)
        assert account
        tokens = {each.hash for each in await self.players.secrets(id) if each.kind == "token"}
        why = "This account was deleted" if account.deleted else "This device was signed out"
        for peer in (peer for peer in peers if peer.player):
            if account.banned or peer.device not in tokens:
                peer.tell(SignedOutEvent(BANNED if account.banned else why))
                self.router.sign_out(peer)
            else:
                peer.player = account.player
                peer.tell(AccountEvent(account.player.name, account.player.bot))
        change = Changed(account.player, ousted=account.banned or account.deleted)
        for slot in list(self.directory):
            if slot.room and id in slot.room.named:
                self.router.submit(slot.code, change)
            elif slot.room is None and slot.missed is not None:
                slot.missed[id] = change
