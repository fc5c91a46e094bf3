"""Gathers the commands."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from samedeal_protocol.errors import SamedealError
from samedeal_server.app.logs import printable
from samedeal_server.commands import bench_deals, data, moderation, run, solve
from samedeal_server.commands.help import BareFlags

app = typer.Typer(
    cls=BareFlags, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)
app.command()(run.run)
app.command()(solve.solve)
app.command(hidden=True)(bench_deals.bench_deals)
app.command()(data.backup)
app.command()(data.restore)
app.command()(data.copy)
for _command in moderation.COMMANDS:
    app.command(rich_help_panel="Moderation, also while a server runs")(_command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"samedeal-server {version('samedeal')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A solitaire server where everyone in a room races on the same deal."""


def main() -> None:
    try:
        app()
    except SamedealError as error:
        sys.exit(printable(f"{error}."))
    except UnicodeEncodeError:
        sys.exit("An argument is not valid text in this terminal's encoding.")
