"""The operator's command, `samedeal-server`."""

import logging
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from samedeal_protocol.errors import SamedealError
from samedeal_server.limits import Limits
from samedeal_server.serving import DEFAULT_HOST, DEFAULT_PORT, serve

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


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


@app.command()
def run(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = DEFAULT_HOST,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = DEFAULT_PORT,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="The SQLite file.", show_default="in your data folder"),
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Lift rate and count limits, for load tests.")
    ] = False,
) -> None:
    """Serve races."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    limits = Limits().without_counts() if no_rate_limits else Limits()
    serve(host, port, _database(db), limits)


def _database(typed: str | None) -> Path:
    if typed is None:
        return platformdirs.user_data_path("samedeal", appauthor=False) / "samedeal.db"
    if "://" in typed or typed in ("", ":memory:"):
        raise SamedealError("--db takes the path of a SQLite file")
    return Path(typed).expanduser()


def main() -> None:
    try:
        app()
    except SamedealError as error:
        sys.exit(f"{error}.")
