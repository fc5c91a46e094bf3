"""Commands on finished races."""

import asyncio
from collections.abc import Callable
from typing import Annotated

import typer

from samedeal_client import Client, SamedealError
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.options import Ascii, Json, Name, Plain, Server
from samedeal_client.terminal.identity.sign_in import as_known
from samedeal_client.terminal.records import transcript
from samedeal_client.terminal.records.source import load_record, race_address
from samedeal_client.terminal.records.verification import report, require_true
from samedeal_client.terminal.text import tables, wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol.replay import Playback

Source = Annotated[
    str,
    typer.Argument(
        metavar="FILE_OR_URL", help="A file, a link, a race's id, or - for standard input."
    ),
]


def verify(
    source: Source,
    server: Server = None,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The one shown before the race, to compare.")
    ] = None,
) -> None:
    """Check a race's record: its deal, every move and every result."""
    record = load_record(source, options.address(server))
    print(*report(record, commitment, Charset.detect()), sep="\n")


def replay(
    source: Source, server: Server = None, plain: Plain = False, ascii: Ascii = False
) -> None:
    """Watch a finished race again, with every board on one clock."""
    record, display = load_record(source, options.address(server)), options.display(plain, ascii)
    require_true(record)
    if display.full_screen and source != "-":
        from samedeal_client.terminal.screen.replay import ReplayApp

        app = ReplayApp(Playback(record), display.charset)
        app.run()
        if app.return_code:
            raise SamedealError("The screen failed: try --plain")
    else:
        print(*transcript.lines(Playback(record), display.charset), sep="\n")


def analyse(
    race: Annotated[str, typer.Argument(help="A finished Chateau race: its id, or a link.")],
    player: Annotated[str | None, typer.Option(help="Whose game, if not yours.")] = None,
    name: Name = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Find the move that lost a game of Chateau, and a line that would have won."""
    address, id = race_address(race, options.address(server))

    async def ask(client: Client) -> None:
        analysis = await client.analyse(id, player)
        if as_json:
            tables.print_json(analysis)
        else:
            print(*map(Charset.detect().clean, wording.analysis(analysis, 78)), sep="\n")

    asyncio.run(as_known(address, name, ask))


COMMANDS: tuple[Callable[..., None], ...] = (replay, analyse, verify)
