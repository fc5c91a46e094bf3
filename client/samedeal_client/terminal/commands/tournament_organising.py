"""Commands for a tournament's organiser and officials."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Annotated, cast, get_args

import typer

from samedeal_client import Client, SamedealError, Tournament
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.options import Json, Name, Server, TournamentCode, Yes
from samedeal_client.terminal.identity.sign_in import as_known, as_player
from samedeal_client.terminal.text import export, tournament_tables, typed_times
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.tournament_wording import command, description, progress
from samedeal_protocol import GAMES, find_game
from samedeal_protocol.errors import quoted
from samedeal_protocol.requests import (
    MAX_BREAK_S,
    MAX_COUNTDOWN_S,
    MAX_DEALS,
    MAX_ENTRANTS,
    MAX_OPEN_S,
    Format,
    Strength,
)

Starts = Annotated[
    str | None,
    typer.Option(metavar="WHEN", help="In your zone, such as 19:30, 'tomorrow 8 pm' or 'in 10m'."),
]
Break = Annotated[
    str | None, typer.Option("--break", metavar="SPAN", help="Between rounds, such as 90s or 10m.")
]
Open = Annotated[
    str | None,
    typer.Option(
        "--open",
        metavar="SPAN",
        help="How long deals can be played alone, such as '2 days'. With rounds, after the last.",
    ),
]
Player = Annotated[list[str], typer.Argument(help="A name.")]
Reason = Annotated[str | None, typer.Option(help="Everybody can read it in the log.")]


def create(
    title: Annotated[list[str], typer.Argument(metavar="NAME", help="The tournament's name.")],
    game: Annotated[str, typer.Option(help=f"One of {', '.join(GAMES)}.")] = "german",
    format: Annotated[Format, typer.Option(case_sensitive=False)] = "rounds",
    deals: Annotated[
        int | None, typer.Option(min=1, max=MAX_DEALS, show_default="3, or 6 in a knockout")
    ] = None,
    starts: Starts = None,
    pause: Break = None,
    open_for: Open = None,
    seats: Annotated[int, typer.Option(min=2, max=MAX_ENTRANTS)] = MAX_ENTRANTS,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="STRENGTH", help="Enter a house bot: easy, medium or hard. Repeat it."
        ),
    ] = None,
    allow_bots: Annotated[bool, typer.Option("--allow-bots", help="Let others' bots in.")] = False,
    blind: Annotated[
        bool, typer.Option("--blind", help="Hide a deal's results while anybody can play it.")
    ] = False,
    private: Annotated[bool, typer.Option("--private", help="Keep it off the list.")] = False,
    grade: options.DealGrade = None,
    limit: options.DealLimit = "15m",
    countdown: Annotated[int, typer.Option(min=0, max=MAX_COUNTDOWN_S, help="In seconds.")] = 3,
    undo: Annotated[bool, typer.Option(help="Allow undo.")] = True,
    as_json: Json = False,
    name: Name = None,
    server: Server = None,
) -> None:
    """Make a tournament. You are its organiser, and need not play."""
    chosen, limit_s, bots = find_game(game), options.seconds(limit), _strengths(bot or [])
    starts_at, break_s, open_s = _times(starts, pause, open_for)
    if format == "knockout" and open_s:
        raise SamedealError("Nothing is made up later in a knockout, so leave out --open")
    if format == "anytime" and open_s == 0:
        raise SamedealError("An anytime tournament needs time to be played in, such as --open 2d")
    if format == "anytime" and break_s is not None:
        raise SamedealError("An anytime tournament has no rounds, so leave out --break")

    async def run(client: Client) -> None:
        made = await client.create_tournament(
            " ".join(title),
            chosen.name,
            format,
            starts_at=starts_at,
            deals=deals,
            seats=seats,
            open_s=open_s,
            break_s=30 if break_s is None else break_s,
            blind=blind,
            allow_bots=allow_bots,
            grade=grade,
            limit_s=limit_s,
            countdown_s=countdown,
            undo=undo,
            private=private,
            bots=bots,
        )
        if as_json:
            export.print_json(made.view, link=made.link)
            return
        lines = [f"{made.view.name} (tournament {made.code})", *description(made.view)]
        lines += [f"{progress(made)}.", "", *tournament_tables.invitation(made), ""]
        lines += [f"To play too:   {command('play', made)}"]
        lines += [f"To look on:    {command('follow', made)}"]
        lines += [f"To start now:  {command('start', made)}"] * (made.view.phase == "waiting")
        print(*map(Charset.detect().clean, lines), sep="\n")

    as_player(options.address(server), name, run)


def start(tournament: TournamentCode, name: Name = None, server: Server = None) -> None:
    """Start the tournament, or its next round, now."""
    _officiate(tournament, name, server, Tournament.start_round)


def end_round(
    tournament: TournamentCode, yes: Yes = False, name: Name = None, server: Server = None
) -> None:
    """End every game of the round in play, with the score that it has."""
    _ask_first("End every game of the round in play?", yes)
    _officiate(tournament, name, server, Tournament.end_round)


def edit(
    tournament: TournamentCode,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")] = None,
    starts: Starts = None,
    pause: Break = None,
    open_for: Open = None,
    name: Name = None,
    server: Server = None,
) -> None:
    """Change the name, or a time that has not come yet."""
    if (rename, starts, pause, open_for) == (None,) * 4:
        raise SamedealError("Say what to change, with --rename, --starts, --break or --open")
    starts_at, break_s, open_s = _times(starts, pause, open_for)

    async def change(found: Tournament) -> None:
        await found.edit(name=rename, starts_at=starts_at, break_s=break_s, open_s=open_s)

    _officiate(tournament, name, server, change)


def close(
    tournament: TournamentCode, yes: Yes = False, name: Name = None, server: Server = None
) -> None:
    """Let no further game begin. Those in play still count."""
    _ask_first("Close the tournament for good?", yes)
    _officiate(tournament, name, server, Tournament.close)


def disqualify(
    tournament: TournamentCode,
    player: Player,
    reason: Reason = None,
    name: Name = None,
    server: Server = None,
) -> None:
    """Take a player out of the ranking, also after the close."""
    _officiate(tournament, name, server, lambda found: found.disqualify(" ".join(player), reason))


def reinstate(
    tournament: TournamentCode,
    player: Player,
    reason: Reason = None,
    name: Name = None,
    server: Server = None,
) -> None:
    """Take a disqualification back."""
    _officiate(tournament, name, server, lambda found: found.reinstate(" ".join(player), reason))


def add_bot(
    tournament: TournamentCode,
    strength: Annotated[Strength, typer.Argument(case_sensitive=False)] = "medium",
    name: Name = None,
    server: Server = None,
) -> None:
    """Enter a house bot."""
    _officiate(tournament, name, server, lambda found: found.add_bot(strength))


def appoint(
    tournament: TournamentCode,
    player: Player,
    remove: Annotated[bool, typer.Option("--remove", help="Take the role away.")] = False,
    name: Name = None,
    server: Server = None,
) -> None:
    """As the organiser, make a player an official."""
    _officiate(tournament, name, server, lambda found: found.appoint(" ".join(player), not remove))


def _officiate(
    typed: str, name: str | None, server: str | None, act: Callable[[Tournament], Awaitable[None]]
) -> None:
    """Act, and then print what the log says of it and how the tournament stands."""
    address, code = options.tournament_address(typed, server)

    async def run(client: Client) -> None:
        tournament = await client.tournament(code)
        if client.player is None:
            raise SamedealError("You have no account on this server, so you are not an official")
        logged = max((entry.number for entry in tournament.view.log), default=0)
        await act(tournament)
        done = [entry.message for entry in tournament.view.log if entry.number > logged]
        lines = [*(done or ["That was so already"]), progress(tournament)]
        print(*(Charset.detect().clean(f"{line.rstrip('.')}.") for line in lines), sep="\n")

    asyncio.run(as_known(address, name, run))


def _ask_first(question: str, agreed: bool) -> None:
    at_a_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if at_a_terminal and not agreed and not typer.confirm(question):
        raise SamedealError("Nothing was changed")


def _times(
    starts: str | None, pause: str | None, open_for: str | None
) -> tuple[datetime | None, int | None, int | None]:
    return (
        None if starts is None else typed_times.start(starts, datetime.now(UTC)),
        None if pause is None else typed_times.span(pause, MAX_BREAK_S),
        None if open_for is None else typed_times.span(open_for, MAX_OPEN_S),
    )


def _strengths(typed: list[str]) -> tuple[Strength, ...]:
    words = [word for each in typed for word in each.lower().replace(",", " ").split()]
    for word in words:
        if word not in get_args(Strength):
            raise SamedealError(f"A house bot is easy, medium or hard, and not {quoted(word)}")
    return cast(tuple[Strength, ...], tuple(words))


COMMANDS: tuple[Callable[..., None], ...] = (
    *(create, start, end_round, edit, close),
    *(disqualify, reinstate, add_bot, appoint),
)
