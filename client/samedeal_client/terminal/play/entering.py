"""Signs in and enters a room, for the commands that play."""

from collections.abc import Awaitable, Callable
from typing import NoReturn, TypeAlias

import typer

from samedeal_client import Address, Client, Room
from samedeal_client.terminal.identity.sign_in import as_player
from samedeal_client.terminal.play.room_view import Display, show_room

# How a command gets into its room: by creating it, joining it or waiting for a match.
Enter: TypeAlias = Callable[[Client], Awaitable[Room]]


def play_on(address: Address, name: str | None, display: Display, enter: Enter) -> NoReturn:
    """Sign in to this server, enter a room, and exit when the player leaves it."""

    async def run(client: Client) -> int:
        return await show_room(client, await enter(client), display)

    raise typer.Exit(as_player(address, name, run))
