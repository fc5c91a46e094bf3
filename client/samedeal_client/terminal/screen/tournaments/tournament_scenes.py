"""Draws a tournament: its table with what happens next, its log, and its help."""

import textwrap

from rich.cells import cell_len

from samedeal_client.terminal.screen import qr_scene, scenes
from samedeal_client.terminal.screen.chat import chat_scene
from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.drawing.key_line import Hint, draw_hints
from samedeal_client.terminal.screen.scenes import MARGIN, window
from samedeal_client.terminal.screen.tournaments.tournament_controls import TournamentControls
from samedeal_client.terminal.text import wording
from samedeal_client.terminal.text.tournaments import tournament_tables, tournament_wording

_KEYS = (
    ("Enter", "enter, or play the chosen deal if it is open to you"),
    ("↑ ↓, a click", "choose a player"),
    ("← →", "choose a deal"),
    ("w", "watch that player, or the round in play"),
    ("r", "replay that player's game of that deal, once it is open"),
    ("l", "see what the officials have done"),
    ("c", "show the link as a QR code, for a phone"),
    ("s, e", "as an official: start the next round now, or end this one"),
    chat_scene.HELP,
    ("q", "go. You stay entered"),
)
_HELP = (
    "Keep this screen open, and you are taken into each round and back.",
    "A deal's column has each score, with its points in brackets. A narrow one has only points.",
)
_ROOMY_HEIGHT = 20


def draw(canvas: Canvas, controls: TournamentControls) -> None:
    if controls.inside:
        scenes.draw(canvas, controls.inside)
        return
    view, countdown = controls.tournament.view, tournament_wording.countdown(controls.tournament)
    code = f" · tournament {view.tournament}"
    x = canvas.put(1, 0, view.name, "bold", width=canvas.width - len(code + countdown) - 4)
    canvas.put(x, 0, code, palette.QUIET)
    canvas.right(canvas.width - 1, 0, countdown, "bold")
    ys = range(2, canvas.height - 3)
    if controls.overlay == "help":
        _help(canvas, controls, ys)
    elif controls.overlay == "qr":
        qr_scene.draw(canvas, controls.tournament.shared_link)
    elif controls.overlay == "log":
        lines = _wrapped(canvas, tournament_tables.log(view, len(ys)))[-len(ys) :]
        for y, line in zip(ys, lines or ["No official has done anything yet."], strict=False):
            canvas.put(MARGIN, y, line)
    elif above := chat_scene.draw(canvas, controls.chat, range(1, ys.stop + 1), cards=False):
        _table(canvas, controls, _heading(canvas, controls, range(2, min(above.stop, ys.stop))))
    if controls.chat.open:
        chat_scene.draw_typing(canvas, controls.chat)
    else:
        canvas.put(1, canvas.height - 2, *_message(controls))
        draw_hints(canvas, _hints(canvas, controls))


def _heading(canvas: Canvas, controls: TournamentControls, ys: range) -> range:
    """Returns the rows that are left for the table."""
    tournament, y = controls.tournament, ys[0]
    canvas.put(MARGIN, y, tournament_wording.progress(tournament, ticking=True), palette.ACCENT)
    if canvas.height < _ROOMY_HEIGHT:
        return ys[1:]
    for line in tournament_wording.description(tournament.view, canvas.width - 2 * MARGIN):
        canvas.put(MARGIN, y := y + 1, line, palette.QUIET)
    ways = tournament_wording.invitation(tournament)
    ways += [("Stream overlay", tournament.overlay_link)] if controls.chat.talk.casts else []
    y += bool(ways)
    for label, way in ways:
        canvas.put(MARGIN, y := y + 1, label, palette.QUIET)
        canvas.put(MARGIN + 18, y, way, "bold")
    return range(y + 2, ys.stop)


def _table(canvas: Canvas, controls: TournamentControls, ys: range) -> None:
    view, chosen = controls.view, controls.row
    rows = tournament_tables.rows_shown(view)
    if chosen is None:
        canvas.put(MARGIN, ys[0], "Nobody has entered.")
        return
    deal = controls.deal if len(tournament_tables.deals_shown(view)) > 1 else None
    width = canvas.width - MARGIN - 1
    (heading, *_), *lines = tournament_tables.table(view, canvas.charset, width, deal)
    canvas.put(MARGIN, ys[0], heading, palette.QUIET)
    needed = sum(map(len, lines))
    foot = _foot(controls, crowded=needed > len(ys) - 4)[: len(ys) // 4]
    y = ys[0]
    for y, index, line in window(
        lines, rows.index(chosen), ys[1 : len(ys) - len(foot) - bool(foot)]
    ):
        row = rows[index]
        if row is chosen and line == lines[index][0]:
            canvas.put(MARGIN - 2, y, "▸", palette.ACCENT)
        mine = view.mine is not None and row.player == view.mine.player
        style = palette.ACCENT if mine else "" if row.status == "entered" else palette.QUIET
        canvas.put(MARGIN, y, line, style)
        canvas.clickable(range(MARGIN + cell_len(line)), range(y, y + 1), f"row {row.player}")
    for below, line in enumerate(foot, y + 2):
        canvas.put(MARGIN, below, line, palette.QUIET)


def _foot(controls: TournamentControls, *, crowded: bool) -> list[str]:
    """The lines under the table, with the most important first."""
    view = controls.tournament.view
    lines = [entry.message for entry in view.log[-1:]]
    if crowded or len(view.rows) < view.total:
        lines.append(f"{view.total:,} have entered. ↑ and ↓ scroll.")
    # The rule for points is in the help, and the other notes explain marks in this table.
    return lines + tournament_tables.notes(controls.view)[1:]


def _help(canvas: Canvas, controls: TournamentControls, ys: range) -> None:
    for y, (key, meaning) in zip(ys, _KEYS, strict=False):
        canvas.put(MARGIN, y, key, palette.ACCENT)
        canvas.put(MARGIN + 15, y, meaning)
    lines = _wrapped(canvas, [*_HELP, *tournament_wording.scoring(controls.view)])
    for y, line in zip(ys[len(_KEYS) + 1 :], lines, strict=False):
        canvas.put(MARGIN, y, line)


def _message(controls: TournamentControls) -> tuple[str, str]:
    view = controls.tournament.view
    if trouble := wording.connection_trouble(controls.client, None) or controls.problem:
        return trouble, palette.BAD
    if controls.confirming:
        return {
            "enter": "Press Enter again to play. A round that starts meanwhile is played later",
            "q": f"Press q again to go. {tournament_wording.cost_of_absence(view)}",
            "s": f"Press s again to start {'it' if view.phase == 'waiting' else 'the round'} now",
            "e": "Press e again to end every game of this round, with the scores as they are",
        }[controls.confirming], palette.ACCENT
    if alert := controls.alerts.current():
        return alert.text, palette.ACCENT
    if controls.chat.talk.casts:
        return "You are a caster, so you watch every board live", "bold"
    return tournament_wording.own_part(view), "bold"


def _hints(canvas: Canvas, controls: TournamentControls) -> list[Hint]:
    if controls.overlay:
        return [("any key", "goes back", "escape")]
    hints: list[Hint] = []
    if controls.tournament.can("enter"):
        hints.append(("Enter", "take part", "enter"))
    elif controls.deal_to_play:
        hints.append(("Enter", f"play deal {controls.deal_to_play}", "enter"))
    if controls.tournament.can("start_round"):
        hints.append(("s", "start now", "s"))
    if controls.tournament.can("end_round"):
        hints.append(("e", "end the round", "e"))
    hints += [("w", "watch", "w")] if controls.room_to_watch else []
    hints += [("r", "replay", "r")] if controls.can_replay else []
    hints += [("l", "log", "l")] if controls.view.log else []
    if qr_scene.lines(canvas, controls.tournament.shared_link):
        hints.append(("c", "QR", "c"))
    return [*hints, ("?", "help", "?"), ("q", "go", "q")]


def _wrapped(canvas: Canvas, items: list[str]) -> list[str]:
    return [line for item in items for line in textwrap.wrap(item, canvas.width - 2 * MARGIN)]
