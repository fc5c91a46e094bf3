"""Dailies, leaderboards and profiles, as tables, JSON and CSV."""

import csv
import json
import sys
from datetime import datetime

import msgspec

from samedeal_client.terminal.text import wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.wording import columns, race_time, title_of
from samedeal_protocol import GAMES
from samedeal_protocol.leaderboards import Dailies, History, Leader, Leaderboard, PastRace, Profile

_CSV_FIELDS = (
    *("rank", "name", "player", "points", "played", "wins", "score", "time_ms", "move_count"),
    *("status", "bot", "flagged"),
)


def print_json(body: msgspec.Struct, **more: object) -> None:
    print(json.dumps(msgspec.to_builtins(body) | msgspec.to_builtins(more)), flush=True)


def print_csv(page: Leaderboard) -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_CSV_FIELDS)
    writer.writerows([_cell(getattr(row, field)) for field in _CSV_FIELDS] for row in page.rows)


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return str(value).lower() if isinstance(value, bool) else value
    text = Charset().clean(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def dailies(found: Dailies, charset: Charset) -> list[str]:
    rows = [["Game", "Players", "Your attempt", "Rank", "Streak"]]
    for each in found.games:
        attempt = {"none": "not played", "playing": "in play", "ended": "ended"}[each.attempt]
        if each.mine:
            attempt = f"{_score(each.game, each.mine.score)} in {race_time(each.mine.time_ms or 0)}"
        rank = str(each.mine.rank) if each.mine else "-"
        rows.append([each.game, str(each.total), attempt, rank, str(each.streak)])
    lines = [f"Dailies of {found.day} (UTC)", *columns(rows, "<><>>", charset), ""]
    for each in found.games:
        lines += [*each.share.splitlines(), ""] if each.share else []
    to_play = [each.game for each in found.games if each.attempt != "ended"]
    if found.day != found.today and found.games:
        lines.append(f"Practise: samedeal daily {found.games[0].game} --day {found.day}")
    elif to_play:
        limit = f"One attempt of up to {found.limit_s // 60} minutes, whose clock starts at once"
        lines.append(f"{limit}: samedeal daily {to_play[0]}")
    reset = datetime.fromisoformat(found.resets_at).astimezone().strftime("%H:%M %Z")
    hours, minutes = divmod(found.resets_in_ms // 60_000, 60)
    return [*map(charset.clean, lines), f"The next comes at {reset}, in {hours} h {minutes} min."]


def leaderboard(page: Leaderboard, charset: Charset) -> list[str]:
    what = {"day": f"daily of {page.day}", "all": "dailies of all time", "ratings": "ratings"}
    title = f"{title_of(page.game)} {what.get(page.period, f'dailies of {page.span}')}"
    lines = [f"{title}{', bots' * (page.board == 'bots')}: {page.total:,} ranked"]
    shown = page.rows + [page.mine] * (page.mine not in page.rows) if page.mine else page.rows
    if page.period == "day":
        rows = [["", "#", "Player", "Score", "Time", "Moves", "Points", ""]]
    else:
        figures = ["Rating", "Races"] if page.period == "ratings" else ["Points", "Days"]
        rows = [["", "#", "Player", *figures, "Won"]]
    for row in shown:
        place = ["▸" * (row == page.mine), str(row.rank), wording.name_of(row)]
        rows.append(place + _figures(page, row))
    lines += columns(rows, "<><>>>><", charset) if shown else []
    lines += [f"{page.unranked}."] if page.unranked else []
    lines += [f"Higher: --cursor {page.previous}"] if page.previous else []
    lines += [f"Lower:  --cursor {page.next}"] if page.next else []
    return list(map(charset.clean, lines))


def _figures(page: Leaderboard, row: Leader) -> list[str]:
    if page.period != "day":
        return [str(row.points), str(row.played), str(row.wins)]
    result = [_score(page.game, row.score), race_time(row.time_ms or 0), str(row.move_count)]
    return [*result, str(row.points), "too fast for a person" * row.flagged]


def profile(found: Profile, history: History, charset: Charset) -> list[str]:
    lines = [f"{wording.name_of(found)}, here since {wording.local_time(found.since)[:10]}", ""]
    rows = [["Game", "Played", "Solved", "Best", "Rating", "Streak", "Longest"]]
    for each in found.games:
        best = (
            each.best and f"{_score(each.game, each.best.score)} in {race_time(each.best.time_ms)}"
        )
        figures = (each.played, each.solved, best, each.rating, each.streak, each.longest_streak)
        rows.append([each.game, *("-" if figure is None else str(figure) for figure in figures)])
    lines += columns(rows, "<>>>>>>", charset) if found.games else ["No finished race yet."]
    if history.races:
        rows = [["When", "Game", "Kind", "Place", "Score", "Time", "Race"]]
        lines += ["", *columns(rows + list(map(_past, history.races)), "<<<>>><", charset)]
    lines += [f"Older: --cursor {history.next}"] if history.next else []
    return list(map(charset.clean, lines))


def _past(race: PastRace) -> list[str]:
    kind: str = "void" if race.voided else "flagged" if race.flagged else race.kind
    if race.rating_change is not None:
        kind = f"{kind} {race.rating_change:+}"
    place = f"{race.rank}/{race.entrants}" if race.entrants > 1 else "-"
    result = [_score(race.game, race.score), race_time(race.time_ms)]
    return [wording.local_time(race.ended_at)[5:], race.game, kind, place, *result, race.race]


def _score(game: str, score: int | None) -> str:
    return f"{score}/{GAMES[game].goal}" if game in GAMES else str(score)
