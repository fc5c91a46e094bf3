"""The player's command, `samedeal`."""

import io
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from samedeal_client import SamedealError
from samedeal_client.terminal.commands import (
    account,
    bench,
    club,
    contest,
    learning,
    racing,
    records,
    rules,
    tournament,
    tournament_playing,
)
from samedeal_client.terminal.commands.flag_groups import expanded
from samedeal_client.terminal.commands.help import BareFlags
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.printing import wrapped

app = typer.Typer(
    cls=BareFlags, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)
for _command in (
    *racing.COMMANDS,
    *learning.COMMANDS,
    tournament_playing.challenge,
    *contest.COMMANDS,
    *records.COMMANDS,
):
    app.command()(expanded(_command))
app.command("report")(expanded(records.report_player))
app.command()(rules.rules)
app.command()(bench.bench)
app.add_typer(tournament.app, name="tournament")
app.add_typer(club.app, name="club")
app.add_typer(account.app, name="account")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"samedeal {version('samedeal')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Race at solitaire: everybody in a room gets the same deal."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except SamedealError as error:
        sys.exit(wrapped(Charset.detect().clean(f"{error}."), sys.stderr))
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:  # As after `| head`. Python would complain again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
