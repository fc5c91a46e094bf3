"""`samedeal club`: gathers the commands for members and officers."""

import typer

from samedeal_client.terminal.commands import club_members, club_officers, club_schedules
from samedeal_client.terminal.commands.expanding import expanded

app = typer.Typer(no_args_is_help=True, help="Join or run a club, with weekly events and seasons.")

for _panel, _commands in (
    ("Members", club_members.COMMANDS),
    ("Officers", club_schedules.COMMANDS | club_officers.COMMANDS),
):
    for _name, _command in _commands.items():
        app.command(_name, rich_help_panel=_panel)(expanded(_command))
