"""Finds the club that a person means: by its code, link or name, or as their only one."""

import unicodedata
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

import typer

from samedeal_client import Address, Client, Club, SamedealError
from samedeal_client.address import club_link, with_login, without_password
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.flag_groups import Caller
from samedeal_protocol.errors import quoted

_Result = TypeVar("_Result")

NO_CLUB = "You are in no club on this server. Join one with: samedeal club join LINK"
_HELP = "Its code, link or name."

ClubWords = Annotated[
    list[str] | None, typer.Argument(metavar="[CLUB]", help=_HELP, show_default="your only one")
]


@dataclass(frozen=True)
class Member(Caller):
    club: Annotated[str | None, typer.Option(help=_HELP, show_default="your only one")] = None

    def in_club(
        self, use: Callable[[Client, Club], Awaitable[_Result]], words: list[str] | None = None
    ) -> _Result:
        """`words` name the club, in a command that takes it as its argument."""
        if words and self.club:
            raise SamedealError("Name the club only once: leave out --club")
        typed = " ".join(words) if words else self.club

        async def run(client: Client) -> _Result:
            return await use(client, await client.club(await club_code(client, typed)))

        return self.as_known(run, club_address(typed, self))

    def ask_first(
        self, question: Callable[[Club], str], agreed: bool, words: list[str] | None = None
    ) -> None:
        """It asks between two connections, so that an interrupt stops the command at once."""

        async def look(_: Client, club: Club) -> str:
            return question(club)

        options.ask_first(self.in_club(look, words), agreed)


def club_address(typed: str | None, caller: Caller) -> Address:
    """A link names its own server."""
    link = club_link(typed or "")
    return with_login(link[0], caller.address) if link and link[0] else caller.address


async def club_code(client: Client, typed: str | None) -> str:
    """A part of a name will do, if no other club of the player's has it."""
    clubs = (await client.list_clubs()).clubs if client.player else []
    if not clubs:
        raise SamedealError(NO_CLUB)
    if link := club_link(typed or ""):
        return link[1]
    wanted = _compared(typed or "")
    meant = (
        [club for club in clubs if club.club == wanted.replace("-", "").upper()]
        or [club for club in clubs if _compared(club.name) == wanted]
        or [club for club in clubs if wanted in _compared(club.name)]
    )
    if len(meant) == 1:
        return meant[0].club
    choices = ", ".join(f"{club.name} ({club.club})" for club in meant or clubs)
    if meant:
        raise SamedealError(f"Say which club, with --club: {choices}")
    shown = quoted(without_password(typed or ""))
    raise SamedealError(f"You are in no club {shown}, only in {choices}")


def _compared(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
