"""Connecting as a remembered player, or as a new one."""

import getpass
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from samedeal_client import Address, Client, Refused, SamedealError
from samedeal_client.terminal.profile import Profile


def choose_name(server: Address, name: str | None) -> str:
    """The name asked for, or the remembered one, or else one from the user."""
    if name is not None:
        return name
    if known := Profile(server).find(None):
        return known.name
    try:
        login = getpass.getuser()
    except (OSError, KeyError):
        login = "Player"
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return login
    try:
        return input(f"Your name on this server [{login}]: ").strip() or login
    except (EOFError, UnicodeError):
        raise SamedealError("You need a name to play: give one with --name") from None


@asynccontextmanager
async def signed_in(server: Address, name: str) -> AsyncIterator[Client]:
    profile = Profile(server)
    known = profile.find(name)
    identity = known or profile.add(name)
    async with AsyncExitStack() as stack:
        client = Client(server, name=identity.name, token=identity.token)
        try:
            await stack.enter_async_context(client)
        except Refused as refusal:
            if refusal.code not in ("name_taken", "bad_request"):
                raise
            if not known:
                profile.discard(identity)
            raise SamedealError(f"{refusal}: choose another with --name") from refusal
        yield client
