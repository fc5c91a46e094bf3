"""Commands that list, show, export and replay tournaments."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from samedeal_client import Client, SamedealError
from samedeal_client.terminal.commands import options, records
from samedeal_client.terminal.commands.flag_groups import Caller, Viewing
from samedeal_client.terminal.commands.options import Json, TournamentCode
from samedeal_client.terminal.records.source import fetch_as_member
from samedeal_client.terminal.text import export, wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.printing import say
from samedeal_client.terminal.text.tournaments import tournament_tables
from samedeal_client.terminal.text.tournaments.attempts import race_of
from samedeal_protocol import Record
from samedeal_protocol.messages.base import MAX_PAGE_ROWS
from samedeal_protocol.messages.tournaments import MAX_DEALS


def list_all(as_json: Json = False, *, caller: Caller) -> None:
    """List your own tournaments and challenges, then the public ones."""

    async def run(client: Client) -> None:
        found = await client.list_tournaments()
        if as_json:
            export.print_json(found)
        elif found.tournaments:
            say(
                *wording.site(client),
                *tournament_tables.listing(found.tournaments, Charset.detect()),
            )
        else:
            print("No tournament is open. Make one with: samedeal tournament create NAME")

    caller.as_known(run)


def show(
    tournament: TournamentCode,
    around: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="The rows around theirs.")
    ] = None,
    cursor: Annotated[str | None, typer.Option(help="From the foot of another page.")] = None,
    rows: Annotated[int, typer.Option(min=1, max=MAX_PAGE_ROWS, help="On a page.")] = 20,
    every: Annotated[bool, typer.Option("--all", help="Every page.")] = False,
    as_json: Json = False,
    *,
    caller: Caller,
) -> None:
    """Show a tournament's table, and what happens next."""
    address, code = options.tournament_address(tournament, caller.server)

    async def run(client: Client) -> None:
        found = await client.tournament(code)
        view = await (
            found.table() if every else found.page(cursor=cursor, around=around, limit=rows)
        )
        if as_json:
            export.print_json(view)
        else:
            lines = tournament_tables.report(found, view, Charset.detect())
            say(*lines, *([f"Lower rows: --cursor {view.next}"] if view.next else []))

    caller.as_known(run, address)


def log(tournament: TournamentCode, *, caller: Caller) -> None:
    """Show everything that the officials have done."""
    address, code = options.tournament_address(tournament, caller.server)

    async def run(client: Client) -> None:
        view = (await client.tournament(code)).view
        lines = tournament_tables.log(view, len(view.log)) or ["No official has done anything."]
        say(*lines)

    caller.as_known(run, address, anonymous_if_allowed=True)


def export_all(tournament: TournamentCode, form: options.ExportForm, caller: Caller) -> None:
    """Print the whole table as CSV or JSON, or the date for a calendar."""
    address, code = options.tournament_address(tournament, caller.server)

    async def run(client: Client) -> None:
        found = await client.tournament(code)
        if form.as_json:
            export.print_json(await found.table())
        else:
            sys.stdout.buffer.write((await found.csv(for_excel=form.bom)).encode())

    if form.ics:
        path = f"/api/tournaments/{code}.ics"
        sys.stdout.buffer.write(fetch_as_member(address, path, caller.token_for))
    else:
        caller.as_known(run, address, anonymous_if_allowed=True)


def replay(
    tournament: TournamentCode,
    player: Annotated[list[str] | None, typer.Argument(help="A name.", show_default="you")] = None,
    deal: Annotated[int, typer.Option(min=1, max=MAX_DEALS, help="Which deal.")] = 1,
    *,
    caller: Viewing,
) -> None:
    """Watch a player's game again, once nobody can play its deal any more."""
    address, code = options.tournament_address(tournament, caller.server)

    async def find(client: Client) -> tuple[Record, str]:
        found = await client.tournament(code)
        view = await found.page(around=" ".join(player) if player else None, limit=1)
        if view.mine is None:
            whose = "They have" if player else "Name a player, because you have"
            raise SamedealError(f"{whose} not entered {view.name}")
        return await client.record(race_of(view, view.mine, deal)), view.mine.player

    record, whose = caller.as_known(find, address)
    records.play_back(record, caller, address, whose)


COMMANDS: dict[str, Callable[..., None]] = {
    "list": list_all,
    "show": show,
    "log": log,
    "export": export_all,
    "replay": replay,
}
