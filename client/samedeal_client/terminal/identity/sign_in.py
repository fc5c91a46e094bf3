"""Connecting as a remembered player, or as a new one."""

import asyncio
import getpass
import platform
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TypeVar

from samedeal_client import Address, Client, ConnectionFailed, Refused, SamedealError
from samedeal_client.terminal.identity.muting import remembering_mutes
from samedeal_client.terminal.identity.profile import Profile
from samedeal_protocol.errors import quoted

_Result = TypeVar("_Result")


STRANGER = (
    "This server is for its members. Get in with `samedeal club join LINK`, "
    "or with `samedeal account sign-in` if you are a member on another device"
)


async def as_known(
    address: Address,
    name: str | None,
    use: Callable[[Client], Awaitable[_Result]],
    patience_s: float | None = 60,
) -> _Result:
    """Call `use` signed in as a remembered player, or else anonymously. It makes no new player."""
    if known := Profile(address).find(name):
        async with signed_in(address, known.name, patience_s) as client:
            return await use(client)
    async with Client(address, patience_s=patience_s) as client:
        kept_out = await _kept_out(client)
        if name is not None:
            unknown = f"No player {quoted(name)} is remembered here for {address}"
            raise SamedealError(f"{unknown}. {STRANGER}" if kept_out else unknown)
        if kept_out:
            raise SamedealError(STRANGER)
        return await use(client)


async def as_onlooker(
    address: Address,
    name: str | None,
    use: Callable[[Client], Awaitable[_Result]],
    patience_s: float | None = 60,
) -> _Result:
    """Call `use` anonymously or, where only members may look, as a remembered player."""
    async with Client(address, patience_s=patience_s) as client:
        if not await _kept_out(client):
            return await use(client)
    return await as_known(address, name, use, patience_s)


def as_player(
    address: Address,
    name: str | None,
    use: Callable[[Client], Awaitable[_Result]],
    patience_s: float | None = 60,
    invite: str | None = None,
) -> _Result:
    """Call `use` signed in as a remembered player, or else as a new one."""

    async def run(name: str) -> _Result:
        async with signed_in(address, name, patience_s, invite) as client:
            return await use(client)

    # Nobody should be asked for a name only to hear that there is no server, or no way in.
    asyncio.run(_reach(address, uninvited=not (invite or Profile(address).find(name))))
    return asyncio.run(run(choose_name(address, name)))


def is_up(address: Address) -> bool:
    try:
        asyncio.run(_reach(address))
    except ConnectionFailed:
        return False
    return True


def login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "Player"


def choose_name(server: Address, name: str | None) -> str:
    """The name asked for, or the remembered one, or else one from the user."""
    if name is not None:
        return name
    if known := Profile(server).find(None):
        return known.name
    login = login_name()
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return login
    try:
        return input(f"Your name on this server [{login}]: ").strip() or login
    except (EOFError, UnicodeError):
        raise SamedealError("You need a name to play: give one with --name") from None


@asynccontextmanager
async def signed_in(
    server: Address, name: str, patience_s: float | None = 60, invite: str | None = None
) -> AsyncIterator[Client]:
    profile = Profile(server)
    known = profile.find(name)
    identity = known or profile.add(name)
    async with AsyncExitStack() as stack:
        client = Client(
            server, name=identity.name, token=identity.token, patience_s=patience_s, invite=invite
        )
        try:
            await stack.enter_async_context(client)
        except Refused as refusal:
            if refusal.code == "unauthorized" and known:  # The token will never work again.
                profile.discard(identity)
                way_back = "use `samedeal account sign-in`, or play again as somebody new"
                raise SamedealError(f"{refusal}: {way_back}") from refusal
            if not known:
                profile.discard(identity)
            if refusal.code not in ("name_taken", "bad_request"):
                raise
            raise SamedealError(f"{refusal}: choose another with --name") from refusal
        if client.player and profile.find(client.player.name) is None:
            # The operator has renamed the player, who must be able to return under that name.
            with suppress(SamedealError):
                profile.add(client.player.name, identity.token)
        await name_this_device(client)
        with remembering_mutes(client, identity.name):
            yield client


async def name_this_device(client: Client) -> None:
    """So that the player can tell it from their others. A name that it has already stays."""
    with suppress(Refused):  # The command matters more than the label.
        devices = (await client.account.devices()).devices
        if any(device.current and not device.name for device in devices):
            system = platform.system().replace("Darwin", "macOS")
            await client.account.name_device(f"Terminal on {system or 'a computer'}")


async def _reach(address: Address, *, uninvited: bool = False) -> None:
    async with Client(address) as client:
        if uninvited and await _kept_out(client):
            raise SamedealError(STRANGER)


async def _kept_out(anonymous: Client) -> bool:
    """Only a members-only server forbids the list of rooms."""
    try:
        await anonymous.list_rooms()
    except Refused as refusal:
        return refusal.code == "forbidden"
    return False
