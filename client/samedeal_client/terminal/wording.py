"""Phrases and tables that the full screen and the line mode share."""

import math
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from samedeal_client import DEFAULT_SERVER, Address, Client, Race, Room, parse_room
from samedeal_client.terminal.charset import Charset
from samedeal_protocol import GAMES, Game, Standing
from samedeal_protocol.events import SeatedPlayer

STUCK = "No move is left: undo, or stop here"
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


def name_of(player: Standing | SeatedPlayer) -> str:
    name = player.name.strip() or "(deleted)"
    return f"{name} (bot)" if player.bot else name


def ending(row: Standing) -> str:
    return _ENDINGS.get(row.status, row.status)


def title_of(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def options(room: Room) -> str:
    state = room.state
    parts = [
        "a deal that somebody may know" if state.known_deal else f"{state.deal} deal",
        f"{clock(state.limit_s)} limit",
        "undo on" if state.undo else "undo off",
        *(["private"] if state.private else []),
        *(["live boards"] if state.boards == "live" else []),
    ]
    return ", ".join(parts).capitalize()


def invitation(room: Room) -> str:
    """What to type after `samedeal join` or `samedeal watch`."""
    return room.code if parse_room(room.link)[0] == Address.parse(DEFAULT_SERVER) else room.link


def record_link(client: Client, race: Race) -> str:
    return f"{client.address}/api/races/{race.id}"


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
    return results_table(race.standings, race.game, charset, wins)


def results_table(
    standings: Sequence[Standing], game: Game, charset: Charset, wins: dict[str, int] | None = None
) -> list[str]:
    rows = [["#", "Player", "Score", "Time", "Moves", "Status", "Wins"]]
    for row in standings:
        figures = [f"{row.score}/{game.goal}", race_time(row.time_ms), str(row.move_count)]
        tally = str((wins or {}).get(row.player, "-"))
        rows.append([str(row.rank), name_of(row), *figures, ending(row), tally])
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
