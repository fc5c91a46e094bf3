"""Gathers the commands."""

import gc
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from samedeal_protocol.errors import SamedealError
from samedeal_server.app.logs import printable
from samedeal_server.commands.help import BareFlags

# The module of each command. Only the one that is run gets loaded.
_COMMANDS = {
    "run": "run",
    "solve": "solve",
    "bench-deals": "bench_deals",
    "backup": "data",
    "restore": "data",
    "copy": "data",
    "void": "moderation",
    "unvoid": "moderation",
    "dismiss": "moderation",
    "rename": "moderation",
    "ban": "moderation",
    "unban": "moderation",
    "recover": "moderation",
    "moderator": "moderation",
    "invite": "moderation",
    "reports": "moderation",
    "log": "moderation",
}
_PANELS = {"moderation": "Moderation, also while a server runs"}


def build_app(names: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=BareFlags, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )
    app.callback()(_options)
    for name in names:
        module = _COMMANDS[name]
        command = getattr(
            import_module(f"samedeal_server.commands.{module}"), name.replace("-", "_")
        )
        app.command(hidden=name == "bench-deals", rich_help_panel=_PANELS.get(module))(command)
    return app


def _run(arguments: list[str]) -> None:
    # Typer loads pydantic to parse anything, which doubles the time of what has nothing to parse.
    match arguments:
        case ["--version"]:
            _print_version()
        case [name, *_] if name in _COMMANDS:
            build_app([name])()
        case _:  # Help, and the suggestion after a misspelt name, need every command.
            build_app()()


def _print_version() -> None:
    from importlib.metadata import version

    print(f"samedeal-server {version('samedeal')}")


def _show_version(asked: bool) -> None:
    if asked:
        _print_version()
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A solitaire server where everyone in a room races on the same deal."""


def main() -> None:
    gc.set_threshold(50_000)  # At the default of 700, a sixth of the start goes on collecting.
    try:
        _run(sys.argv[1:])
    except SamedealError as error:
        sys.exit(printable(f"{error}."))
    except UnicodeEncodeError:
        sys.exit("An argument is not valid text in this terminal's encoding.")
