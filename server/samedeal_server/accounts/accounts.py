"""Who a `hello` is from, and what players can do with their own accounts."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol import requests
from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.replies import Device, Devices, Ok, Player, Secret
from samedeal_protocol.requests import MIN_TOKEN_LENGTH, Hello
from samedeal_server.base import codes
from samedeal_server.base.limits import Limits
from samedeal_server.base.names import read_name
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.notices import BANNED, NoticeReader
from samedeal_server.hosting.router import Router
from samedeal_server.room.house import HOUSE
from samedeal_server.scoring.days import timestamp
from samedeal_server.storage.players import Account, PlayerStore

LINK_CODE_MS = 600_000


async def find_account(players: PlayerStore, typed: str) -> Account:
    """By id or by name. Raises Refused."""
    account = await players.by_id(typed.strip())
    with suppress(Refused):
        account = account or await players.by_name(read_name(typed))
    if account is None or account.deleted:
        raise Refused("not_found", f"There is no player {quoted(typed)}")
    return account


class Accounts:
    def __init__(
        self, router: Router, notices: NoticeReader, rate_limits: RateLimits, limits: Limits
    ) -> None:
        self._router = router
        self._players = router.rooms.store.players
        self._notices = notices
        self._rate_limits = rate_limits
        self._limits = limits

    async def open_house(self) -> None:
        """Give the house bots their accounts, before anybody can take their names."""
        for bot in HOUSE.values():
            if await self._players.by_id(bot.id) is None:
                await self._players.add(bot, read_name(bot.name), None, self._now_ms())

    async def greet(self, hello: Hello, peer: Peer) -> tuple[Player, str, bytes]:
        """Find or register the player. Returns the token too, and its hash. Raises Refused."""
        token = codes.new_token() if hello.token is None else hello.token
        device = codes.hash_token(token)
        if peer.player and device != peer.device:
            known = await self._players.by_token(device)
            if known is None or known[0].player.id != peer.player.id:
                raise Refused("forbidden", f"This connection already belongs to {peer.player.name}")
        try:
            player = await self._identify(hello, token, device, peer.address)
        except Refused as refusal:
            # A right token always passes, or a neighbour's guesses could keep a racer out.
            if refusal.code == "unauthorized":
                self._rate_limits.guesses.take(peer.address)
            raise
        if hello.bot and not player.bot:
            await self._players.declare_bot(player.id, self._now_ms())
            await self._notices.read()
            player = replace(player, bot=True)
        return player, token, device

    async def answer(self, player: Player, request: requests.AccountRequest, peer: Peer) -> Struct:
        now_ms = self._now_ms()
        match request:
            case requests.NewLinkCode():
                code, until = codes.new_link_code(), now_ms + LINK_CODE_MS
                await self._players.issue(codes.hash_code(code), player.id, "link", now_ms, until)
                return Secret(code, LINK_CODE_MS)
            case requests.NewRecoveryKey():
                key = codes.new_recovery_key()
                await self._players.issue(codes.hash_code(key), player.id, "recovery", now_ms, None)
                return Secret(key, None)
            case requests.ListDevices():
                secrets = await self._players.secrets(player.id)
                devices = [
                    Device(
                        _device_id(each.hash), timestamp(each.created_ms), each.hash == peer.device
                    )
                    for each in secrets
                    if each.kind == "token"
                ]
                return Devices(devices, any(each.kind == "recovery" for each in secrets))
            case requests.Revoke():
                await self._revoke(player, request.device, peer)
            case requests.DeleteAccount():
                if read_name(request.name).key != read_name(player.name).key:
                    raise Refused(
                        "bad_request", f"To delete this account, give its name: {player.name}"
                    )
                await self._players.delete(player.id, now_ms)
                self._router.sign_out(peer)
        await self._notices.read()
        return Ok()

    async def _identify(self, hello: Hello, token: str, device: bytes, address: str) -> Player:
        if hello.token is not None and (player := await self._find(device)):
            return player
        if hello.code is None and hello.name is None:
            if hello.token is None:
                needs = "a `name` to register or a `token` to return"
                raise Refused("bad_request", f"`hello` needs {needs}")
            raise Refused("unauthorized", "This server does not know that token")
        name = read_name(hello.name or "") if hello.code is None else None
        if len(token) < MIN_TOKEN_LENGTH:
            needs = f"a new one needs {MIN_TOKEN_LENGTH} or more random characters"
            raise Refused("unauthorized", f"This server does not know that token, and {needs}")
        if name:
            self._rate_limits.registrations.take(address)
            new = Player(codes.new_id(), name.shown, hello.bot)
            if await self._players.add(new, name, device, self._now_ms()):
                return new
        else:
            self._rate_limits.guesses.check(address)
            code = codes.hash_code(hello.code or "")
            await self._players.redeem(code, device, self._now_ms(), self._limits.devices)
        # Also after a failure, since a retry can overtake the request that it repeats.
        if player := await self._find(device):
            return player
        if name:
            raise Refused("name_taken", f"The name {name.shown} is taken on this server")
        raise Refused("unauthorized", "That code is wrong, used or out of date")

    async def _find(self, device: bytes) -> Player | None:
        if (found := await self._players.by_token(device)) is None:
            return None
        account, kind = found
        if account.deleted:
            raise Refused("unauthorized", "This account was deleted")
        if kind == "revoked":
            raise Refused("unauthorized", "This device was signed out of its account")
        if account.banned:
            raise Refused("forbidden", BANNED)
        return account.player

    async def _revoke(self, player: Player, device: str | None, peer: Peer) -> None:
        tokens = [s.hash for s in await self._players.secrets(player.id) if s.kind == "token"]
        if device is None:
            chosen = [token for token in tokens if token != peer.device]
        elif not (chosen := [t for t in tokens if _device_id(t) == device.strip().lower()]):
            raise Refused("not_found", f"You have no device {quoted(device)}")
        await self._players.revoke(player.id, chosen, self._now_ms())
        if peer.device in chosen:
            self._router.sign_out(peer)

    def _now_ms(self) -> int:
        return self._router.rooms.clock.now().wall_ms


def _device_id(token_hash: bytes) -> str:
    return token_hash[:4].hex()
