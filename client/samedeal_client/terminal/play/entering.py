"""Signs in and enters a room, for the commands that play."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NoReturn, TypeAlias

import typer

from samedeal_client import Address, Client, Room
from samedeal_client.terminal.identity.sign_in import choose_name, require_up, signed_in
from samedeal_client.terminal.play.room_view import Display, show_room

# How a command gets into its room: by creating it, joining it or waiting for a match.
Enter: TypeAlias = Callable[[Client], Awaitable[Room]]


def play_on(address: Address, name: str | None, display: Display, enter: Enter) -> NoReturn:
    """Sign in to this server, enter a room, and exit when the player leaves it."""

    async def run(name: str) -> int:
        async with signed_in(address, name) as client:
            return await show_room(client, await enter(client), display)

    # Nobody should be asked for a name only to hear that there is no server.
    require_up(address)
    raise typer.Exit(asyncio.run(run(choose_name(address, name))))
