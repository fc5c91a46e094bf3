"""`samedeal account`: more devices, a way back in, and a way out."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Annotated

import typer

from samedeal_client import Client, SamedealError, new_token
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.options import Name, Server, Yes
from samedeal_client.terminal.identity.profile import Profile
from samedeal_client.terminal.identity.sign_in import as_known, name_this_device
from samedeal_client.terminal.text import wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.columns import columns
from samedeal_protocol.messages.accounts import Device, Devices

app = typer.Typer(no_args_is_help=True, help="Link devices, recover or delete your account.")


def _act(
    server: str | None, name: str | None, act: Callable[[Client], Awaitable[list[str]]]
) -> None:
    async def run(client: Client) -> None:
        if client.player is None:
            raise SamedealError("You have no account on this server yet: playing makes one")
        print(*map(Charset.detect().clean, await act(client)), sep="\n")

    asyncio.run(as_known(options.address(server), name, run))


def _ask_first(server: str | None, name: str | None, question: Callable[[Devices], str]) -> None:
    """On a terminal, stop unless the user agrees. An empty question is not asked."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return
    text = ""

    async def look(client: Client) -> None:
        nonlocal text
        text = question(await client.account.devices()) if client.player else ""

    asyncio.run(as_known(options.address(server), name, look))
    if text and not typer.confirm(Charset.detect().clean(text)):
        raise SamedealError("Nothing was changed")


def _name_of(device: Device) -> str:
    return device.name or "Unnamed device"


@app.command()
def link(name: Name = None, server: Server = None) -> None:
    """Get a code that signs another device in."""

    async def act(client: Client) -> list[str]:
        secret = await client.account.link_code()
        return [
            f"This works once, within {(secret.expires_in_ms or 0) // 60_000} minutes:",
            f"  samedeal account sign-in {secret.code}{wording.server_flag(client.shared_address)}",
            f"In a browser, enter the code under Account at {client.shared_address}",
        ]

    _act(server, name, act)


@app.command()
def recovery(name: Name = None, server: Server = None, yes: Yes = False) -> None:
    """Get a key to save, in case you lose every device. It replaces the earlier one."""
    if not yes:
        question = "The recovery key that you have will stop working. Replace it?"
        _ask_first(server, name, lambda found: question if found.has_recovery_key else "")

    async def act(client: Client) -> list[str]:
        secret = await client.account.recovery_key()
        return [
            "Save this. It is not shown again, and whoever has it can be you:",
            f"  samedeal account sign-in {secret.code}{wording.server_flag(client.shared_address)}",
        ]

    _act(server, name, act)


@app.command("sign-in")
def sign_in(
    code: Annotated[list[str], typer.Argument(help="A link code or a recovery key.")],
    server: Server = None,
) -> None:
    """Make this device one of an account's."""
    address, token = options.address(server), new_token()
    profile = Profile(address)
    profile.check_writable()  # A link code works only once.

    async def run() -> str:
        async with Client(address, token=token, code=" ".join(code)) as client:
            assert client.player
            await name_this_device(client)
            return client.player.name

    name = asyncio.run(run())
    profile.add(name, token, first=True)
    print(Charset.detect().clean(f"You are {name} on {address}."))


@app.command()
def devices(name: Name = None, server: Server = None) -> None:
    """List the devices that are signed in."""

    async def act(client: Client) -> list[str]:
        found = await client.account.devices()
        rows = [["Device", "Since", "Name", ""]]
        for d in found.devices:
            rows.append(
                [d.id, wording.local_time(d.since), _name_of(d), "this one" if d.current else ""]
            )
        key = "You have a recovery key." if found.has_recovery_key else "You have no recovery key."
        return [*columns(rows, "<<<<", Charset.detect()), key]

    _act(server, name, act)


@app.command()
def revoke(
    device: Annotated[str | None, typer.Argument(show_default="all but this one")] = None,
    name: Name = None,
    server: Server = None,
    yes: Yes = False,
) -> None:
    """Sign devices out."""

    def question(found: Devices) -> str:
        meant = [
            d
            for d in found.devices
            if (d.id == device.strip().lower() if device else not d.current)
        ]
        names = [
            "this device" if d.current else f"{_name_of(d)} (since {wording.local_time(d.since)})"
            for d in meant
        ]
        return f"Sign out {', '.join(names)}?" if names else ""

    if not yes:
        _ask_first(server, name, question)

    async def act(client: Client) -> list[str]:
        await client.account.revoke(device)
        return [f"Signed out {device or 'every other device'}."]

    _act(server, name, act)


@app.command()
def delete(
    confirm: Annotated[
        str | None, typer.Option(metavar="NAME", help="The account's name, so as not to be asked.")
    ] = None,
    name: Name = None,
    server: Server = None,
) -> None:
    """Delete your account for good. Your races stay, without your name."""
    if confirm is None:
        if not sys.stdin.isatty():
            raise SamedealError("This cannot be undone: give the account's name with --confirm")
        confirm = typer.prompt("This cannot be undone. To go on, type the account's name")

    async def act(client: Client) -> list[str]:
        await client.account.delete(confirm)
        profile = Profile(client.address)
        for identity in filter(None, (profile.find(name), profile.find(confirm))):
            if identity.token == client.token:
                profile.discard(identity)
        return ["Your account is deleted. Nobody can take its name for 30 days."]

    _act(server, name, act)
