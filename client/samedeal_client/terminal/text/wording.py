"""Phrases and tables that the full screen and the line mode share."""

import math
import textwrap
from collections.abc import Sequence
from datetime import datetime

from rich.cells import cell_len, set_cell_size

from samedeal_client import DEFAULT_SERVER, Address, Client, Race, Room, parse_room
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol import GAMES, Game, Standing
from samedeal_protocol.events import SeatedPlayer
from samedeal_protocol.leaderboards import Leader, Profile
from samedeal_protocol.replies import Analysis

STUCK = "No move is left: undo, or stop here"
DEAD_ENDS = {
    "final": "Dead end: no moves can raise your score, so you can stop here",
    "unless_undone": "Dead end: no moves can raise your score. Undo, or stop here",
}
_ENDINGS = {"won": "won", "lost": "no moves", "done": "stopped", "timeout": "out of time"}


def clock(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def race_time(ms: int) -> str:
    minutes, rest = divmod(ms // 100, 600)
    return f"{minutes}:{rest / 10:04.1f}"


def ordinal(number: int) -> str:
    suffix = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{suffix}"


def local_time(timestamp: str) -> str:
    return datetime.fromisoformat(timestamp).astimezone().strftime("%Y-%m-%d %H:%M")


def server_flag(address: Address) -> str:
    return "" if address == Address.parse(DEFAULT_SERVER) else f" --server {address}"


def name_of(player: Standing | SeatedPlayer | Leader | Profile) -> str:
    name = player.name.strip() or "(deleted)"
    return f"{name} (bot)" if player.bot else name


def ending(status: str) -> str:
    return _ENDINGS.get(status, status)


def title_of(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def options(room: Room) -> str:
    state = room.state
    parts = [
        *([f"the daily of {state.daily}"] if state.daily else []),
        *(["rated" if state.rated else "unrated"] if state.quick else []),
        "a deal that somebody may know" if state.known_deal else f"{state.deal} deal",
        *([state.grade] if state.grade else []),
        f"{clock(state.limit_s)} limit",
        "undo on" if state.undo else "undo off",
        *(["private"] if state.private and not state.daily else []),
        *(["live boards"] if state.boards == "live" else []),
    ]
    return ", ".join(parts).capitalize()


def invitation(room: Room) -> str:
    """What to type after `samedeal join` or `samedeal watch`."""
    return room.code if parse_room(room.link)[0] == Address.parse(DEFAULT_SERVER) else room.link


def verdict(race: Race) -> str:
    """The headline of a result."""
    rows, mine = race.standings, race.standing
    leaders = [row for row in rows if row.rank == 1]
    if len(rows) == 1:
        who, row = "You" if mine else rows[0].name, rows[0]
        if row.status == "won":
            return f"{who} won in {race_time(row.time_ms)}"
        return f"{who} reached {row.score} of {race.game.goal}"
    if len(leaders) > 1:
        headline = "A tie for first place"
    else:
        headline = "You win" if leaders[0] == mine else f"{leaders[0].name} wins"
    return f"{headline}. You came {ordinal(mine.rank)}" if mine and mine.rank > 1 else headline


def standings_table(room: Room, race: Race, charset: Charset) -> list[str]:
    """A heading, then a line for each row. The room's tally is added once the race is over."""
    wins = {player.id: player.wins for player in room.state.players} if race.over else None
    if room.state.daily:
        wins = None
    return results_table(race.standings, race.game, charset, wins, race.ghosts)


def aftermath(client: Client, room: Room, race: Race, *, links: bool) -> list[str]:
    """What follows a result's table."""
    names = {row.player: name_of(row) for row in race.standings}
    lines = [
        f"{names.get(each.player)}: rating {each.after} ({each.after - each.before:+})"
        for each in race.ratings
    ]
    if room.state.daily:
        return ["The deal and its replays open when the day is over in UTC."]
    return lines + [f"Replay: {client.address}/replay/{race.id}"] * links


def analysis(found: Analysis, width: int) -> list[str]:
    verdict = {
        "won": "That game was won.",
        "winnable": "The game could still be won where it ended.",
        "mistake": f"Move {found.move_number} ({found.move}) made the game unwinnable.",
        "unwinnable": "This deal could never be won.",
        "unknown": "The search could not settle where the game was lost.",
    }[found.finding]
    if not found.line:
        return [verdict]
    kept = (found.line_from or 1) - 1
    start = f"after move {kept}" if kept else "from the start"
    line = textwrap.wrap(" ".join(found.line), width, break_on_hyphens=False)
    return [verdict, f"This wins {start}:", *line]


def results_table(
    standings: Sequence[Standing],
    game: Game,
    charset: Charset,
    wins: dict[str, int] | None = None,
    ghosts: Sequence[Standing] = (),
) -> list[str]:
    rows = [["#", "Player", "Score", "Time", "Moves", "Status", "Wins"]]
    for row in standings:
        figures = [f"{row.score}/{game.goal}", race_time(row.time_ms), str(row.move_count)]
        tally = str((wins or {}).get(row.player, "-"))
        rows.append([str(row.rank), name_of(row), *figures, ending(row.status), tally])
    for row in ghosts:
        figures = [f"{row.score}/{game.goal}", race_time(row.time_ms), ""]
        rows.append(["", f"{name_of(row)}'s ghost", *figures, ending(row.status), ""])
    return columns([row[:-1] if wins is None else row for row in rows], "><>>><>", charset)


def columns(rows: Sequence[Sequence[str]], align: str, charset: Charset) -> list[str]:
    """Lines whose columns line up in terminal cells. `align` has < or > for each column."""
    cells = [[fit(charset.clean(cell), 30, charset) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def pad(cell: str, width: int, side: str) -> str:
        gap = " " * (width - cell_len(cell))
        return cell + gap if side == "<" else gap + cell

    return ["  ".join(map(pad, row, widths, align)).rstrip() for row in cells]


def fit(text: str, width: int, charset: Charset) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(0, width - 1)) + charset.clean("…")
