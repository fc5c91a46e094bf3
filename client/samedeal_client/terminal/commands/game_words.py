"""The argument that names a game. It is apart from the other options, which load the SDK."""

from typing import Annotated

import typer

from samedeal_protocol import GAMES

GameWords = Annotated[
    list[str] | None, typer.Argument(metavar="[GAME]", help=f"One of {', '.join(GAMES)}.")
]
