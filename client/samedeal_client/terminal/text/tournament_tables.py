"""A tournament's table, its whole report, and the list of tournaments."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from samedeal_client import Tournament
from samedeal_client.terminal.text import times, tournament_wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.columns import columns, folded
from samedeal_client.terminal.text.tournament_wording import command, counted, deals_named
from samedeal_client.terminal.text.wording import (
    local_time,
    name_of,
    ordinal,
    race_time,
)
from samedeal_protocol.tournaments import Entrant, TournamentSummary, TournamentView

_FLAGGED = "! marks a pace that no person can keep. The result counts."
_BLIND = "It is blind: a deal counts in the table once nobody can play it any more."
_LOG_ENTRIES = 5
_USUAL_NAME_WIDTH = 20


def rows_shown(view: TournamentView) -> list[Entrant]:
    """The reader's own row comes last if the page does not have it."""
    mine = view.mine
    listed = mine is None or any(row.player == mine.player for row in view.rows)
    return view.rows if listed or mine is None else [*view.rows, mine]


def table(
    view: TournamentView, charset: Charset, width: int | None, chosen: int | None = None
) -> list[list[str]]:
    """The lines of a heading, then of each of `rows_shown`. The `chosen` deal is in brackets.

    It has as much as fits the width.
    """
    for cells in _ever_narrower(view, chosen):
        if width is None or _needed_width(cells, charset) <= width:
            break
    return folded(cells, "><" + ">" * (len(cells[0]) - 3) + "<", charset, width)


def notes(view: TournamentView) -> list[str]:
    """What a reader needs to know to understand this table."""
    results = [result for row in rows_shown(view) for result in row.results if result]
    hiding = view.blind and any(deal.sealed for deal in view.deals)
    flagged = any(result.flagged for result in results)
    return [tournament_wording.scoring(view), *[_BLIND] * hiding, *[_FLAGGED] * flagged]


def standings(view: TournamentView, charset: Charset) -> list[str]:
    """The table for the line mode, with the reader's row marked."""
    rows = rows_shown(view)
    if not rows:
        return ["Nobody has entered."]
    mine = view.mine.player if view.mine else None
    marks = [" ", *("▸" if row.player == mine else " " for row in rows)]
    lines = table(view, charset, None)
    lines_marked = [f"{mark} {line}" for mark, (line,) in zip(marks, lines, strict=True)]
    return lines_marked + [f"{view.total:,} have entered in all."] * (len(rows) < view.total)


def report(tournament: Tournament, view: TournamentView, charset: Charset) -> list[str]:
    """Everything about a tournament, with the rows of `view`."""
    now = tournament.view
    lines = [f"{now.name} (tournament {tournament.code})"]
    lines += tournament_wording.description(now)
    if now.officials:
        lines.append(f"Officials: {', '.join(official.name for official in now.officials)}.")
    lines.append(f"{tournament_wording.progress(tournament)}.")
    lines += [f"{own}."] if (own := tournament_wording.own_part(now)) else []
    lines += ["", *standings(view, charset)]
    lines += notes(view) if any(any(row.results) for row in view.rows) else []
    lines += ["", *log(view, _LOG_ENTRIES)] if view.log else []
    lines += ["", *ways] if (ways := invitation(tournament) + replays(tournament)) else []
    return list(map(charset.clean, lines))


def invitation(tournament: Tournament) -> list[str]:
    ways = tournament_wording.invitation(tournament)
    width = max((len(label) for label, _ in ways), default=0) + 1
    return [f"{f'{label}:':<{width}} {way}" for label, way in ways]


def replays(tournament: Tournament) -> list[str]:
    view = tournament.view
    played = {n for row in rows_shown(view) for n, result in enumerate(row.results, 1) if result}
    opened = [deal.number for deal in view.deals if deal.number in played and not deal.sealed]
    if not opened:
        return ["A deal's replays open once nobody can play it any more."] * bool(played)
    which = "" if len(opened) == len(view.deals) else f" of {deals_named(opened)}"
    deal = " --deal N" * (len(view.deals) > 1)
    return [f"Replays{which}: {command('replay', tournament)} PLAYER{deal}"]


def log(view: TournamentView, latest: int) -> list[str]:
    return [f"{local_time(entry.at)}  {entry.message}" for entry in view.log[-latest:]]


def listing(found: Sequence[TournamentSummary], charset: Charset) -> list[str]:
    rows = [["Code", "Name", "Game", "Format", "Entered", "State", "You"]]
    for each in found:
        shape = f"{each.format}, {counted(each.deal_count, 'deal')}"
        about = [each.tournament, each.name, each.game, shape, f"{each.entrants:,}"]
        rows.append([*about, _state(each), _own_part(each)])
    return columns(rows, "<<<<><<", charset)


def _state(summary: TournamentSummary) -> str:
    if summary.phase == "finished":
        return "finished"
    if summary.starts_in_ms is not None:
        what = "starts" if summary.phase == "waiting" else f"round {summary.round + 1}"
        return f"{what} in {times.span(summary.starts_in_ms / 1000, 1)}"
    if summary.closes_in_ms is not None:
        return f"closes in {times.span(summary.closes_in_ms / 1000, 1)}"
    return f"round {summary.round}" if summary.round else summary.phase


def _own_part(summary: TournamentSummary) -> str:
    against = f" against {summary.rival}" if summary.rival else ""
    if summary.to_play:
        return f"{summary.to_play} to play{against}"
    if summary.rank:
        return f"{'tied ' * summary.tied}{ordinal(summary.rank)}{against}"
    return f"{summary.status}{against}" if summary.status else "official" * summary.official


def _ever_narrower(view: TournamentView, chosen: int | None) -> Iterator[list[list[str]]]:
    """The whole table; then without totals; then with only points, for ever fewer deals."""
    numbers, centre = [deal.number for deal in view.deals], chosen or max(view.round, 1)
    whole = _cells(view, numbers, chosen, brief=False)
    yield whole
    yield [[*row[:-3], row[-1]] for row in whole]
    while numbers:
        yield _cells(view, numbers, chosen, brief=True)
        numbers.remove(max(numbers, key=lambda number: (abs(number - centre), number)))


def _cells(
    view: TournamentView, numbers: list[int], chosen: int | None, *, brief: bool
) -> list[list[str]]:
    pointed = view.format != "knockout"
    noun = "" if brief else "Deal " if view.format == "anytime" else "Round "
    deals = [f"[{noun}{n}]" if n == chosen else f"{noun}{n}" for n in numbers]
    cells = [["#", "Player", *["Points"] * pointed, *deals, "Score", "Time", ""]]
    for row in rows_shown(view):
        totals = [str(row.score), race_time(row.time_ms)] if row.rank else ["", ""]
        cells.append(
            [
                str(row.rank or "-"),
                name_of(row),
                *[_points(row.points) if row.rank else ""] * pointed,
                *(_result(view, row, number, brief) for number in numbers),
                *totals,
                "" if row.status == "entered" else row.status,
            ]
        )
    return cells


def _result(view: TournamentView, row: Entrant, number: int, brief: bool) -> str:
    result = row.results[number - 1]
    if result is None:
        return "·" if row.playing != number else "…" if brief else "playing"
    mark = "!" * result.flagged
    hidden = view.blind and view.deals[number - 1].sealed
    if view.format == "knockout" or (hidden and not brief):
        return f"{mark}{result.score}"
    points = "?" if hidden else _points(result.points)
    return f"{mark}{points}" if brief else f"{mark}{result.score} (+{points})"


def _points(points: float) -> str:
    whole, half = divmod(round(points * 2), 2)
    return f"{whole or ''}½" if half else str(whole)


def _needed_width(cells: list[list[str]], charset: Charset) -> int:
    """One very long name should fold, and not cost every row its figures."""
    widths = [
        max(cell_len(charset.clean(c)) for c in column) for column in zip(*cells, strict=True)
    ]
    widths[1] = min(widths[1], _USUAL_NAME_WIDTH)
    return sum(widths) + 2 * (len(widths) - 1)
