"""What players can do with their own accounts."""

from dataclasses import dataclass
from typing import assert_never

from msgspec import Struct

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.accounts import (
    MAX_DEVICE_NAME_LENGTH,
    AccountRequest,
    DeleteAccount,
    Device,
    Devices,
    ListDevices,
    NameDevice,
    NewLinkCode,
    NewRecoveryKey,
    Revoke,
    Secret,
)
from samedeal_protocol.messages.base import Ok, Player
from samedeal_server.base import codes
from samedeal_server.base.clock import Clock
from samedeal_server.base.names import read_name, read_title
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.notices import NoticeReader
from samedeal_server.hosting.router import Router
from samedeal_server.scoring.days import timestamp
from samedeal_server.storage.players.players import PlayerStore, StoredSecret

LINK_CODE_MS = 600_000


@dataclass(eq=False)
class OwnAccount:
    players: PlayerStore
    notices: NoticeReader
    router: Router
    clock: Clock

    async def answer(self, request: AccountRequest, peer: Peer) -> Struct:
        player, now_ms = peer.signed_in(), self._now_ms()
        match request:
            case NewLinkCode():
                code, until = codes.new_link_code(), now_ms + LINK_CODE_MS
                await self.players.issue(codes.hash_code(code), player.id, "link", now_ms, until)
                return Secret(code, LINK_CODE_MS)
            case NewRecoveryKey():
                key = codes.new_recovery_key()
                await self.players.issue(codes.hash_code(key), player.id, "recovery", now_ms, None)
                await self.notices.read()
                return Secret(key, None)
            case ListDevices():
                secrets = await self.players.secrets(player.id)
                devices = [_device(each, peer) for each in secrets if each.kind == "token"]
                return Devices(devices, any(each.kind == "recovery" for each in secrets))
            case NameDevice():
                name = read_title(request.name, MAX_DEVICE_NAME_LENGTH)
                await self.players.name_device(peer.device, name, now_ms)
            case Revoke():
                await self._revoke(player, request.device, peer)
            case DeleteAccount():
                if read_name(request.name).key != read_name(player.name).key:
                    raise Refused(
                        "bad_request", f"To delete this account, give its name: {player.name}"
                    )
                await self.players.delete(player.id, now_ms)
                self.router.sign_out(peer)
            case _:
                assert_never(request)
        await self.notices.read()
        return Ok()

    async def _revoke(self, player: Player, device: str | None, peer: Peer) -> None:
        tokens = [s.hash for s in await self.players.secrets(player.id) if s.kind == "token"]
        if device is None:
            chosen = [token for token in tokens if token != peer.device]
        elif not (chosen := [t for t in tokens if _device_id(t) == device.strip().lower()]):
            raise Refused("not_found", f"You have no device {quoted(device)}")
        await self.players.revoke(player.id, chosen, self._now_ms())
        if peer.device in chosen:
            self.router.sign_out(peer)

    def _now_ms(self) -> int:
        return self.clock.now().wall_ms


def _device(token: StoredSecret, peer: Peer) -> Device:
    current = token.hash == peer.device
    return Device(_device_id(token.hash), timestamp(token.created_ms), current, token.device_name)


def _device_id(token_hash: bytes) -> str:
    return token_hash[:4].hex()
