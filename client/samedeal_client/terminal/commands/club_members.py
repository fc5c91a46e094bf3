"""Commands with which anybody starts, joins, reads or leaves a club."""

import asyncio
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

import msgspec
import typer

from samedeal_client import Client, Club, Refused, SamedealError
from samedeal_client.address import parse_invite, with_login
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.club_choice import NO_CLUB, ClubWords, Member
from samedeal_client.terminal.commands.club_officers import invitation
from samedeal_client.terminal.commands.flag_groups import Caller
from samedeal_client.terminal.commands.options import Json, Yes
from samedeal_client.terminal.identity.profile import Profile
from samedeal_client.terminal.records.source import fetch
from samedeal_client.terminal.text import club_tables, export, wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.printing import say, say_with_qr_code
from samedeal_protocol.messages.clubs import ClubList

SeasonNumber = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Which season.", show_default="this one")
]


def create(
    title: Annotated[list[str], typer.Argument(metavar="NAME", help="The club's name.")],
    as_json: Json = False,
    *,
    caller: Caller,
) -> None:
    """Start a club. You are its first officer."""

    async def run(client: Client) -> None:
        club = await client.create_club(" ".join(title))
        if as_json:
            export.print_json(club.view, link=club.link, invite_link=club.invite_link)
            return
        weekly = f"samedeal club schedule thursday 19:30{wording.server_flag(client.address)}"
        lines = [f"{club.view.name} (club {club.code})", *invitation(club)]
        say_with_qr_code(club.invite_link, *lines, f"Every week:    {weekly}")

    caller.as_player(run)


def join(
    link: Annotated[
        list[str], typer.Argument(metavar="INVITE_OR_LINK", help="From one of its officers.")
    ],
    caller: Caller,
) -> None:
    """Join a club. On a members-only server, the invite also registers you."""
    linked, invite = parse_invite(" ".join(link))
    address = with_login(linked, caller.address) if linked else caller.address
    newcomer = caller.invite is None and Profile(address).find(caller.name) is None

    async def run(client: Client) -> None:
        assert client.player
        try:
            club = await client.join_club(invite)
        except Refused as refusal:
            admitted = newcomer and client.server and client.server.members_only
            if not (admitted and refusal.code == "not_found"):
                raise
            # It has just let them in, so it is the operator's own.
            told = f"You are {client.player.name} on {address}. That invite belongs to no club."
            say(*wording.site(client), told)
            return
        told = f"You are a member of {club.view.name}, as {client.player.name}."
        say(*wording.site(client), told, *club_tables.coming(client, club.view, Charset.detect()))

    replace(caller, invite=caller.invite or invite).as_player(run, address)


def list_all(as_json: Json = False, *, caller: Caller) -> None:
    """List your clubs."""

    async def run(client: Client) -> None:
        found = await client.list_clubs() if client.player else ClubList([])
        if as_json:
            export.print_json(found)
        elif found.clubs:
            say(*wording.site(client), *club_tables.listing(found.clubs, Charset.detect()))
        else:
            who = [f"You are {client.player.name} on {client.address}."] if client.player else []
            say(*wording.site(client), *who, NO_CLUB, "Or start one: samedeal club create NAME")

    caller.as_known(run)


def show(
    words: ClubWords = None, season: SeasonNumber = None, as_json: Json = False, *, caller: Member
) -> None:
    """Show a club's members, its events in your own time, and its season."""

    async def run(client: Client, club: Club) -> None:
        table = club.view.season if season is None else await club.season(season)
        if as_json:
            export.print_json(msgspec.structs.replace(club.view, season=table))
        else:
            say(*wording.site(client), *club_tables.page(client, club, table, Charset.detect()))

    caller.in_club(run, words)


def export_all(
    words: ClubWords = None,
    season: SeasonNumber = None,
    feed: Annotated[
        bool, typer.Option("--feed", help="Print the address that a calendar can subscribe to.")
    ] = False,
    *,
    form: options.ExportForm,
    caller: Member,
) -> None:
    """Print the season as CSV or JSON, or the club's calendar."""
    if feed and form != options.ExportForm():
        raise SamedealError("--feed prints only an address, so leave out the other formats")
    if season and (feed or form.ics):
        raise SamedealError("The calendar has what is to come, so leave out --season")

    async def run(client: Client, club: Club) -> None:
        if feed:
            say(link := club.calendar_link)
            if options.at_a_terminal():  # A script reads only the address.
                webcal = f"webcal://{link.partition('://')[2]}"
                say("Add that to a calendar on the web. This opens a calendar app:", webcal)
        elif form.ics:
            sys.stdout.buffer.write(
                await asyncio.to_thread(fetch, client.address, club.view.calendar)
            )
        elif form.as_json:
            export.print_json(await club.season(season))
        else:
            sys.stdout.buffer.write((await club.csv(season, for_excel=form.bom)).encode())

    caller.in_club(run, words)


def leave(words: ClubWords = None, yes: Yes = False, *, caller: Member) -> None:
    """Leave a club. You need an invite to come back."""

    def question(club: Club) -> str:
        ending = "You are its last member, so that ends it. " if len(club.view.members) == 1 else ""
        return f"{ending}Leave {club.view.name}?"

    caller.ask_first(question, yes, words)

    async def run(_: Client, club: Club) -> None:
        await club.leave()
        say(f"You have left {club.view.name}.")

    caller.in_club(run, words)


COMMANDS: dict[str, Callable[..., None]] = {
    "create": create,
    "join": join,
    "list": list_all,
    "show": show,
    "export": export_all,
    "leave": leave,
}
