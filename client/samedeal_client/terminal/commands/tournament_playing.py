"""Commands with which a player takes part in a tournament, or follows one."""

import sys
from collections.abc import Awaitable, Callable
from typing import Annotated, NoReturn

import typer

from samedeal_client import Address, Client, Refused, SamedealError, Tournament
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.flag_groups import Caller, Playing, Viewing
from samedeal_client.terminal.commands.game_words import GameWords
from samedeal_client.terminal.commands.options import TournamentCode
from samedeal_client.terminal.play.tournament_view import show_tournament, way_back
from samedeal_client.terminal.text import export
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.printing import say
from samedeal_client.terminal.text.tournaments import tournament_wording
from samedeal_client.terminal.text.typed import typed_spans
from samedeal_protocol.messages.tournaments import MAX_DEALS, MAX_OPEN_S


def challenge(
    game: GameWords = None,
    deals: Annotated[int, typer.Option(min=1, max=MAX_DEALS, help="How many to play.")] = 1,
    open_for: Annotated[
        str | None,
        typer.Option(
            "--open", metavar="SPAN", help="How long you both have.", show_default="7 days"
        ),
    ] = None,
    grade: options.DealGrade = None,
    limit: options.DealLimit = "15m",
    undo: Annotated[bool, typer.Option(help="Allow undo.")] = True,
    *,
    caller: Playing,
) -> None:
    """Challenge a friend: you play now, and they play the same deal whenever they like."""
    chosen, limit_s = options.game(game), options.seconds(limit)
    open_s = None if open_for is None else typed_spans.span(open_for, MAX_OPEN_S)
    if open_s == 0:
        raise SamedealError("A challenge needs time to be played in, such as --open 2d")

    async def create(client: Client) -> Tournament:
        assert client.player
        return await client.create_tournament(
            f"{client.player.name}'s challenge",
            chosen.name,
            "anytime",
            deals=deals,
            seats=2,
            private=True,
            open_s=open_s,
            grade=grade,
            limit_s=limit_s,
            undo=undo,
        )

    _take_part(caller.address, caller, create)


def play(tournament: TournamentCode, *, caller: Playing) -> None:
    """Enter if you have not, and play. You are taken into each round, and back to the table."""
    address, code = options.tournament_address(tournament, caller.server)
    _take_part(address, caller, lambda client: client.tournament(code))


def enter(tournament: TournamentCode, *, caller: Caller) -> None:
    """Enter a tournament, to play it later."""
    address, code = options.tournament_address(tournament, caller.server)

    async def run(client: Client) -> None:
        found, charset = await client.tournament(code), Charset.detect()
        await found.enter()
        told = [f"You have entered {found.view.name}.", f"{tournament_wording.progress(found)}."]
        say(*told, *way_back(client, found, charset))

    caller.as_player(run, address)


def withdraw(tournament: TournamentCode, yes: options.Yes = False, *, caller: Caller) -> None:
    """Sit out until you enter again. Your results stand."""
    address, code = options.tournament_address(tournament, caller.server)

    async def question(client: Client) -> str | None:
        return tournament_wording.withdrawal_question((await client.tournament(code)).view)

    if options.at_a_terminal() and not yes and (asked := caller.as_known(question, address)):
        options.ask_first(asked, yes)

    async def run(client: Client) -> None:
        found = await client.tournament(code)
        if found.view.you is None or found.view.you.status is None:
            raise SamedealError(f"You have not entered {found.view.name}")
        if not found.can("withdraw") and found.view.you.status != "withdrawn":
            why = tournament_wording.own_part(found.view) or tournament_wording.progress(found)
            raise SamedealError(f"There is nothing to withdraw from. {why}")
        await found.withdraw()
        say(f"You have withdrawn from {found.view.name}.")

    caller.as_known(run, address)


def follow(
    tournament: TournamentCode,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line for each change.")] = False,
    *,
    caller: Viewing,
) -> None:
    """Show the table as it changes, without entering. Officials can run the rounds from it."""
    address, code = options.tournament_address(tournament, caller.server)
    typing = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and not as_json

    async def show(client: Client) -> None:
        found = await client.tournament(code)
        view = found.view
        entered = view.you is not None and view.you.status == "entered"
        if entered and not typing and view.open_s and view.round_to_come:
            raise SamedealError(
                "A round would seat you while this is connected, and you could not make it up. "
                f"Play with: {tournament_wording.command('play', found)}"
            )
        if as_json:
            await _print_views(client, found)
        else:
            await show_tournament(client, found, caller.display, reading=typing)

    if typing and caller.name:  # A new name is registered, so that a visitor can speak.
        caller.as_player(show, address, patience_s=None)
        return
    # A round seats the entrants who are connected, and nobody is at a pipe to play it.
    caller.as_known(show, address, patience_s=None, anonymous_if_allowed=not typing)


async def _print_views(client: Client, tournament: Tournament) -> None:
    await tournament.follow()
    while True:
        export.print_json(view := tournament.view)
        if view.phase == "finished":
            return
        await client.until(lambda: tournament.view != view)


def _take_part(
    address: Address,
    caller: Playing,
    find: Callable[[Client], Awaitable[Tournament]],
) -> NoReturn:
    async def run(client: Client) -> int:
        tournament = await find(client)
        you = tournament.view.you
        # One who has withdrawn enters again by choice, and a finished tournament is only shown.
        if you and you.status is None and tournament.view.phase != "finished":
            try:
                await tournament.enter()
            except Refused as refusal:
                following = tournament_wording.command("follow", tournament)
                raise SamedealError(f"{refusal}. You can look on with: {following}") from None
        return await show_tournament(client, tournament, caller.display)

    # The next round may be hours away, and an outage before it must not end the wait.
    raise typer.Exit(caller.as_player(run, address, patience_s=None))


COMMANDS: tuple[Callable[..., None], ...] = (play, enter, withdraw, follow)
