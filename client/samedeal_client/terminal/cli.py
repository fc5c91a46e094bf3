"""The player's command, `samedeal`."""

import gc
import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from samedeal_client.terminal.commands.expanding import expanded
from samedeal_client.terminal.commands.help import BareFlags
from samedeal_client.terminal.commands.rules import rules
from samedeal_protocol import SamedealError

# Where in `commands` each command or group is. Only the one that is run gets loaded.
_COMMANDS = {
    "play": "racing.play",
    "join": "racing.join",
    "leave": "racing.leave",
    "watch": "racing.watch",
    "rooms": "racing.rooms",
    "learn": "learning.learn",
    "practice": "learning.practice",
    "review": "learning.review",
    "challenge": "tournament_playing.challenge",
    "inbox": "notices.inbox",
    "daily": "contest.daily",
    "leaderboard": "contest.leaderboard",
    "profile": "contest.profile",
    "replay": "records.replay",
    "analyse": "records.analyse",
    "verify": "records.verify",
    "report": "records.report_player",
    "rules": "rules.rules",
    "bench": "bench.bench",
    "tournament": "tournament.app",
    "club": "club.app",
    "account": "account.app",
}


def build_app(names: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=BareFlags, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )
    app.callback()(_options)
    for name in names:
        module, attribute = _COMMANDS[name].split(".")
        found = getattr(import_module(f"samedeal_client.terminal.commands.{module}"), attribute)
        if isinstance(found, typer.Typer):
            app.add_typer(found, name=name)
        else:
            app.command(name)(expanded(found))
    return app


def _run(arguments: list[str]) -> None:
    # Typer loads pydantic to parse anything, which doubles the time of what has nothing to parse.
    match arguments:
        case ["--version"]:
            _print_version()
        case ["rules", *words] if not any(word.startswith("-") for word in words):
            rules(words)
        case [name, *_] if name in _COMMANDS:
            build_app([name])()
        case _:  # Help, and the suggestion after a misspelt name, need every command.
            build_app()()


def _print_version() -> None:
    from importlib.metadata import version

    print(f"samedeal {version('samedeal')}")


def _show_version(asked: bool) -> None:
    if asked:
        _print_version()
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Race at solitaire: everybody in a room gets the same deal."""


def main() -> None:
    gc.set_threshold(50_000)  # At the default of 700, a tenth of the start goes on collecting.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _run(sys.argv[1:])
    except SamedealError as error:
        from samedeal_client.terminal.text.charset import Charset
        from samedeal_client.terminal.text.printing import wrapped

        sys.exit(wrapped(Charset.detect().clean(f"{error}."), sys.stderr))
    except BrokenPipeError:
        sys.exit(1)
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:  # As after `| head`. Python would complain again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
