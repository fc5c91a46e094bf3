"""The player's command, `samedeal`."""

import asyncio
import io
import json
import os
import shutil
import sys
import textwrap
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import Annotated

import msgspec
import typer

from samedeal_client import Address, Client, Room, RoomOptions, SamedealError
from samedeal_client.terminal import options, wording
from samedeal_client.terminal.audit import audit
from samedeal_client.terminal.charset import Charset
from samedeal_client.terminal.options import Ascii, AutoHome, Name, Plain, Server
from samedeal_client.terminal.record_source import load_record
from samedeal_client.terminal.sign_in import choose_name, signed_in
from samedeal_client.terminal.visit import Display, visit
from samedeal_protocol import GAMES, find_game, rulebook
from samedeal_protocol.requests import MAX_COUNTDOWN_S, MAX_SEATS

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

_GAME_HELP = f"One of {', '.join(GAMES)}."
_ROOM_HELP = "The room's code or link."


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


@app.command()
def play(
    game: Annotated[
        list[str] | None, typer.Argument(help=_GAME_HELP, show_default="german")
    ] = None,
    seats: Annotated[int, typer.Option(min=1, max=MAX_SEATS, help="1 plays alone.")] = 2,
    limit: Annotated[str, typer.Option(metavar="TIME", help="Such as 90s, 15m or 2:30.")] = "15m",
    countdown: Annotated[int, typer.Option(min=0, max=MAX_COUNTDOWN_S, help="In seconds.")] = 3,
    seed: Annotated[str | None, typer.Option(help="Play this seed's shuffle.")] = None,
    undo: Annotated[bool, typer.Option(help="Allow undo.")] = True,
    private: Annotated[bool, typer.Option("--private", help="Keep it off the room list.")] = False,
    live: Annotated[bool, typer.Option("--live", help="Show spectators the stock too.")] = False,
    name: Name = None,
    server: Server = None,
    auto_home: AutoHome = None,
    plain: Plain = False,
    ascii: Ascii = False,
) -> None:
    """Open a room, and race whoever joins it."""
    chosen = find_game(" ".join(game or ["german"]))
    if seed == "":
        raise SamedealError("A seed cannot be empty: leave --seed out for a secret deal")
    asked = RoomOptions(
        seats=seats,
        limit_s=options.seconds(limit),
        countdown_s=countdown,
        seed=seed,
        undo=undo,
        private=private,
        boards="live" if live else "safe",
    )
    display = options.display(plain, ascii, auto_home)
    _sit(options.address(server), name, display, lambda client: client.create(chosen.name, **asked))


@app.command()
def join(
    room: Annotated[str, typer.Argument(help=_ROOM_HELP)],
    name: Name = None,
    server: Server = None,
    auto_home: AutoHome = None,
    plain: Plain = False,
    ascii: Ascii = False,
) -> None:
    """Sit down in a room, or return to your seat there."""
    address, code = options.room_address(room, server)
    _sit(address, name, options.display(plain, ascii, auto_home), lambda client: client.join(code))


@app.command()
def watch(
    room: Annotated[str, typer.Argument(help=_ROOM_HELP)],
    server: Server = None,
    plain: Plain = False,
    ascii: Ascii = False,
) -> None:
    """Watch a room. It needs no name."""
    address, code = options.room_address(room, server)

    async def run() -> int:
        async with Client(address) as client:
            return await visit(client, await client.watch(code), options.display(plain, ascii))

    raise typer.Exit(asyncio.run(run()))


@app.command()
def rooms(
    server: Server = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the public rooms."""

    async def run() -> None:
        async with Client(options.address(server)) as client:
            listing = await client.list_rooms()
        if as_json:
            print(json.dumps(msgspec.to_builtins(listing)))
        elif not listing.rooms:
            print("No public room is open. Open one with: samedeal play")
        else:
            rows = [["Room", "Game", "Seats", "Phase", "Host"]]
            rows += [
                [r.room, r.game, f"{r.seated}/{r.seats}", r.phase, r.host] for r in listing.rooms
            ]
            print(*wording.columns(rows, "<<><<", Charset.detect()), sep="\n")
            if more := listing.total - len(listing.rooms):
                print(f"and {more} more")

    asyncio.run(run())


@app.command()
def verify(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE_OR_URL", help="A file, a link, a race's id, or - for standard input."
        ),
    ],
    server: Server = None,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The one shown before the race, to compare.")
    ] = None,
) -> None:
    """Check a race's record: its deal, every move and every result."""
    record = load_record(source, options.address(server))
    print(*audit(record, commitment, Charset.detect()), sep="\n")


@app.command()
def rules(game: Annotated[list[str] | None, typer.Argument(help=_GAME_HELP)] = None) -> None:
    """Show a game's rules, or list the games."""
    if game:
        chosen = find_game(" ".join(game))
        _print_items(chosen.title, rulebook.rules(chosen))
    else:
        rows = [f"{each.name:<20}{rulebook.summary(each)}" for each in GAMES.values()]
        print(*rows, "", "For a game in full: samedeal rules german", sep="\n")
    print()
    _print_items("Racing", rulebook.RACING)


def _print_items(title: str, items: list[str]) -> None:
    width = max(20, min(shutil.get_terminal_size().columns, 100) - 1)
    print(title)
    for item in items:
        print(textwrap.fill(item, width, initial_indent="- ", subsequent_indent="  "))


def _sit(
    address: Address, name: str | None, display: Display, enter: Callable[[Client], Awaitable[Room]]
) -> None:
    async def reach() -> None:
        async with Client(address):
            pass

    async def run(name: str) -> int:
        async with signed_in(address, name) as client:
            return await visit(client, await enter(client), display)

    asyncio.run(reach())  # Nobody should be asked for a name only to hear that there is no server.
    raise typer.Exit(asyncio.run(run(choose_name(address, name))))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except SamedealError as error:
        sys.exit(Charset.detect().clean(f"{error}."))
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:  # As after `| head`. Python would complain again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
