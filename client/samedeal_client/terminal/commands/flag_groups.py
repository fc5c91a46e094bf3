"""Flags that come together in many commands, so that each command names them once."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NoReturn, TypeAlias, TypeVar

import typer

from samedeal_client import Address, Client, SamedealError
from samedeal_client.address import parse_invite, with_login
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.options import Ascii, AutoHome, Name, Plain, Server
from samedeal_client.terminal.identity.profile import Profile
from samedeal_client.terminal.identity.sign_in import (
    STRANGER,
    as_known,
    as_onlooker,
    as_player,
    is_up,
)
from samedeal_client.terminal.play.room_view import Display, Enter, show_room

_Result = TypeVar("_Result")
_Use: TypeAlias = Callable[[Client], Awaitable[_Result]]


@dataclass(frozen=True)
class Caller:
    """Who asks, and on which server. A method's `address` is for a link, which names its own."""

    name: Name = None
    server: Server = None
    invite: options.Invite = None

    @property
    def address(self) -> Address:
        usual = options.address(self.server)
        linked = parse_invite(self.invite)[0] if self.invite else None
        return with_login(linked, usual) if linked else usual

    def as_player(
        self, use: _Use[_Result], address: Address | None = None, patience_s: float | None = 60
    ) -> _Result:
        """Call `use` as a remembered player, or else as a new one."""
        invite = parse_invite(self.invite)[1] if self.invite else None
        return as_player(address or self.address, self.name, use, patience_s, invite)

    def as_known(
        self,
        use: _Use[_Result],
        address: Address | None = None,
        patience_s: float | None = 60,
        *,
        anonymous_if_allowed: bool = False,
    ) -> _Result:
        """Call `use` as a remembered player, or else anonymously. Only an invite registers one."""
        if self.invite:
            return self.as_player(use, address, patience_s)
        connect = as_onlooker if anonymous_if_allowed else as_known
        return asyncio.run(connect(address or self.address, self.name, use, patience_s))

    def token_for(self, address: Address) -> str:
        """For HTTP on a members-only server."""
        if self.invite:
            self.as_player(Client.ping, address)
        if known := Profile(address).find(self.name):
            return known.token
        raise SamedealError(STRANGER)


@dataclass(frozen=True)
class Viewing(Caller):
    """For a command that shows cards."""

    plain: Plain = False
    ascii: Ascii = False

    @property
    def display(self) -> Display:
        return options.display(self.plain, self.ascii)


@dataclass(frozen=True)
class Playing(Viewing):
    """For a command that plays."""

    auto_home: AutoHome = None
    bell: options.Bell = True

    @property
    def display(self) -> Display:
        return options.display(self.plain, self.ascii, self.auto_home, self.bell)

    def needs_private_server(self) -> bool:
        """Whether none is named, and none is running at the usual address."""
        return not self.server and not is_up(self.address)

    def play_on(self, address: Address, enter: Enter) -> NoReturn:
        """Sign in to this server, enter a room, and exit when the player leaves it."""

        async def run(client: Client) -> int:
            return await show_room(client, await enter(client), self.display)

        raise typer.Exit(self.as_player(run, address))
