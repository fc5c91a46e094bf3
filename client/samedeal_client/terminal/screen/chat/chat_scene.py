"""Draws the chat, in rows of its own under a scene. It never covers a card."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.text import Text

from samedeal_client.terminal.screen.chat.chat_controls import KEY, ChatControls
from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.drawing.key_line import Hint, draw_hints
from samedeal_client.terminal.text.columns import fit
from samedeal_client.terminal.text.conversation import emote_words, speaker, words

HELP = (KEY, "chat. There, Tab chooses an emote, and /help lists more")
_ROOMY_HEIGHT = 20
_CONSOLE = Console()


class _Row(NamedTuple):
    name: str
    text: str
    style: str
    continues: bool = False


def draw(canvas: Canvas, chat: ChatControls, ys: range, *, cards: bool) -> range:
    """Take the last of these rows, and return the rest. While typing, none may be left."""
    talk = chat.talk
    if not (chat.open or chat.problem or (talk.has_company and canvas.height >= _ROOMY_HEIGHT)):
        return ys
    rows = _rows(canvas, chat)
    most = 1 if talk.in_play and not chat.notes else 2 if cards else 3
    whole = chat.open and not talk.in_play and (not cards or len(chat.notes) > most)
    under_a_scene = min(most, len(rows)) if canvas.height >= _ROOMY_HEIGHT else 0
    height = len(ys) - 1 if whole else under_a_scene
    chat.scrolled = min(chat.scrolled, max(0, len(rows) - height))
    _rule(canvas, chat, ys[-1] if whole else ys[-height - 1])  # It stays near the typing.
    end = len(rows) - chat.scrolled
    shown = rows[max(0, end - height) : end]
    for y, row in enumerate(shown, ys.stop - whole - len(shown)):
        name = row.name
        if row.continues:  # The top row still says whose line it is.
            name = f"{name[:-1]}…" if row is shown[0] else " " * cell_len(name)
        canvas.put(canvas.put(1, y, name, f"bold {palette.RIVAL}"), y, row.text, row.style)
    return ys[: -height - 1]


def draw_typing(canvas: Canvas, chat: ChatControls) -> None:
    """In place of the message and the keys."""
    y, draft, clean = canvas.height - 2, chat.draft, canvas.charset.clean
    if chat.emote:
        x = canvas.put(1, y, "Emote ", palette.ACCENT)
        canvas.put(x, y, f" {emote_words(chat.emote)} ", "reverse")
    else:
        x, before = canvas.put(1, y, "Say ▸ ", palette.ACCENT), clean(draft.before)
        if cell_len(before) > (room := canvas.width - x - 4):
            before = "…" + chop_cells(before[::-1], room)[0][::-1]
        x = canvas.put(canvas.put(x, y, before), y, draft.after[:1] or " ", "reverse")
        canvas.put(x, y, draft.after[1:])
    hints: list[Hint] = [("Enter", "send", "enter"), ("Tab", "emote", "tab")]
    if chat.talk.in_play:
        hints.append(("Esc", "back to your cards: the race is on", "escape"))
    else:
        hints += [("↑ ↓", "scroll", None), ("/help", "commands", None), ("Esc", "back", "escape")]
    draw_hints(canvas, hints)


def _rule(canvas: Canvas, chat: ChatControls, y: int) -> None:
    """This line says who is casting, and what limits the text."""
    talk, x = chat.talk, 1
    if chat.problem:
        canvas.put(x, y, chat.problem, palette.BAD)
        return
    if not chat.open:
        x = canvas.put(canvas.put(x, y, KEY, palette.ACCENT), y, " chat ", palette.QUIET)
        canvas.clickable(range(x), range(y, y + 1), KEY)
    overlay = talk.overlay if talk.state.overlay and talk.directs and not talk.in_play else ""
    limit = talk.no_text or talk.held
    facts = (limit, talk.casters, overlay) if chat.open else (talk.casters, overlay, limit)
    for fact in filter(None, facts):
        x = canvas.put(canvas.put(x, y, "─ ", palette.TRACK), y, f"{fact} ", palette.QUIET)
    canvas.put(x, y, "─" * (canvas.width - x - 1), palette.TRACK)


def _rows(canvas: Canvas, chat: ChatControls) -> list[_Row]:
    rows: list[_Row] = []
    clean, width = canvas.charset.clean, canvas.width - 2
    for line in chat.talk.lines:
        name = fit(clean(speaker(line)), width // 2, canvas.charset) + ": "
        style = "italic" if line.emote else ""
        texts = _wrapped(clean(words(line)), width - cell_len(name))
        rows += [_Row(name, text, style, n > 0) for n, text in enumerate(texts)]
    notes = (row for note in chat.notes for row in _wrapped(clean(note), width))
    return rows + [_Row("", row, palette.ACCENT) for row in notes]


@lru_cache(maxsize=1024)
def _wrapped(text: str, width: int) -> list[str]:
    """By cells, since a character can be two wide."""
    return [row.plain for row in Text(text).wrap(_CONSOLE, width)] or [""]
