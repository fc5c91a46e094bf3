"""The flags that several commands share, and values as people type them."""

import re
import sys
from dataclasses import dataclass
from typing import Annotated

import typer

from samedeal_client import (
    DEFAULT_SERVER,
    Address,
    Client,
    SamedealError,
    parse_room,
    parse_tournament,
)
from samedeal_client.address import is_tournament_link, with_login
from samedeal_client.terminal.play.room_view import Display
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.typed import typed_spans
from samedeal_protocol import Game, Record, find_game
from samedeal_protocol.deals import Grade
from samedeal_protocol.errors import quoted
from samedeal_protocol.messages.rooms import MAX_LIMIT_S

_LONGEST_SEED = 256
_TOURNAMENT_CODE_LENGTH = 8  # A room's code is shorter.

Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        "-s",
        envvar="SAMEDEAL_SERVER",
        metavar="ADDRESS",
        help="Such as host:8765 or https://host.",
        show_default=DEFAULT_SERVER,
    ),
]
Name = Annotated[
    str | None,
    typer.Option(
        "--name",
        "-n",
        envvar="SAMEDEAL_NAME",
        help="Who to play as. Each name is a player of its own, and is remembered.",
    ),
]
Invite = Annotated[
    str | None,
    typer.Option("--invite", metavar="INVITE", help="Registers you on a members-only server."),
]
NewName = Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
Bom = Annotated[bool, typer.Option("--bom", help="Print CSV for Excel, with a byte-order mark.")]
TournamentCode = Annotated[str, typer.Argument(help="The tournament's code or link.")]
DealGrade = Annotated[Grade | None, typer.Option(case_sensitive=False, show_default="medium")]
DealLimit = Annotated[str, typer.Option(metavar="TIME", help="The time limit of each deal.")]
PlayerWords = Annotated[list[str], typer.Argument(help="A name.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first, even on a terminal.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Plain = Annotated[bool, typer.Option("--plain", help="Use lines of text, not the full screen.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Use only ASCII: 9S for the nine of spades.")]
AutoHome = Annotated[
    bool | None,
    typer.Option(
        "--auto-home/--no-auto-home",
        help="In Chateau, send safe cards home by themselves.",
        show_default="on the full screen",
    ),
]
Bell = Annotated[
    bool, typer.Option(envvar="SAMEDEAL_BELL", help="Ring when a match or a round begins.")
]


@dataclass(frozen=True)
class ExportForm:
    """The flags of an export, which is CSV unless they say otherwise."""

    as_csv: Csv = False
    bom: Bom = False
    as_json: Json = False
    ics: Annotated[bool, typer.Option("--ics", help="Print a file for a calendar.")] = False

    def __post_init__(self) -> None:
        if (self.as_csv or self.bom) + self.as_json + self.ics > 1:
            raise SamedealError("Choose one of --csv, --json and --ics")


def display(plain: bool, ascii: bool, auto_home: bool | None = None, bell: bool = True) -> Display:
    return Display(Charset(ascii=True) if ascii else Charset.detect(), plain, auto_home, bell)


def game(words: list[str] | None) -> Game:
    return find_game(" ".join(words or ["german"]))


def address(server: str | None) -> Address:
    return Address.parse(server or DEFAULT_SERVER)


def room_address(room: str, server: str | None) -> tuple[Address, str]:
    """A link names its own server."""
    linked, code = parse_room(room)
    return with_login(linked, address(server)) if linked else address(server), code


def tournament_address(tournament: str, server: str | None) -> tuple[Address, str]:
    linked, code = parse_tournament(tournament)
    return with_login(linked, address(server)) if linked else address(server), code


def names_a_tournament(typed: str) -> bool:
    """Whether what was given for a room is a tournament's link or code."""
    if is_tournament_link(typed):
        return True
    linked, code = parse_room(typed)
    return linked is None and len(code) == _TOURNAMENT_CODE_LENGTH


def at_a_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def own_seat(client: Client, record: Record, or_else: str | None = None) -> str:
    """Whose game is meant when no player is named: the caller's, or the only one."""
    rows, me = record.players, client.player.id if client.player else None
    if found := next((row.player for row in rows if row.player == me or len(rows) == 1), or_else):
        return found
    names = ", ".join(row.name or row.player for row in rows)
    raise SamedealError(f"You did not play in that race, so give --player one of: {names}")


def ask_first(question: str, agreed: bool) -> None:
    """On a terminal, stop unless the user agrees."""
    if at_a_terminal() and not agreed and not typer.confirm(Charset.detect().clean(question)):
        raise SamedealError("Nothing was changed")


def seed(typed: str | None) -> str | None:
    if typed is not None and not typed.strip():
        raise SamedealError("A seed cannot be empty or only spaces: leave it out for a secret deal")
    if typed is not None and len(typed) > _LONGEST_SEED:
        raise SamedealError(f"A seed can have at most {_LONGEST_SEED} characters")
    return typed


def seconds(typed: str) -> int:
    """Read a span such as `15m`, seconds alone, or minutes and seconds as in `2:30`."""
    if clock := re.fullmatch(r"(?:([0-9]{1,5}):(?=[0-5][0-9]$))?([0-9]{1,6})", typed.strip()):
        total = int(clock[1] or 0) * 60 + int(clock[2])
    else:
        total = typed_spans.seconds_in(typed) or 0
    if not 1 <= total <= MAX_LIMIT_S:
        raise SamedealError(
            f"{quoted(typed)} is not a time limit: write 90s, 15m or 2:30, up to 24h"
        )
    return total
