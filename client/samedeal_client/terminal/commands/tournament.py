"""`samedeal tournament`: gathers the commands for players, readers and officials."""

import typer

from samedeal_client.terminal.commands import (
    tournament_organising,
    tournament_playing,
    tournament_reading,
)
from samedeal_client.terminal.commands.expanding import expanded

app = typer.Typer(no_args_is_help=True, help="Play, follow or organise a tournament of many deals.")

for _command in tournament_playing.COMMANDS:
    app.command(rich_help_panel="Playing")(expanded(_command))
for _name, _command in tournament_reading.COMMANDS.items():
    app.command(_name, rich_help_panel="Results")(expanded(_command))
for _command in tournament_organising.COMMANDS:
    app.command(rich_help_panel="Organising")(expanded(_command))
