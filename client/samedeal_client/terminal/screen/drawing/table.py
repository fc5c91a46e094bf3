"""Draws a board."""

from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_protocol import Board, Card, Move, card_label
from samedeal_protocol.cards import SUIT_SIGNS

# The key for each pile, in order.
PILE_KEYS = "123456789abc"

_WIDEST_STRIDE = 8


def draw_board(
    canvas: Canvas,
    board: Board,
    picked: str | None,
    width: int,
    ys: range,
    pointed: Move | None = None,
    wrong: Move | None = None,
) -> None:
    """Draw in the leftmost `width` columns. `picked` is the place whose top card is in hand.

    Arrows show the card and the place of the move `pointed`, and crosses those of `wrong`.
    """
    stride = max(4, min(_WIDEST_STRIDE, width // len(board.piles)))
    table = _Table(canvas, board, picked, stride, _marks(pointed, wrong))
    if board.foundations:
        table.foundations(ys[0])
    else:
        table.stock_and_waste(ys[0], width)
    # The gap under the top row is given up when the longest pile needs it.
    labels_y = ys[0] + (2 if max(map(len, board.piles)) <= len(ys) - 3 else 1)
    for index in range(len(board.piles)):
        table.pile(index, range(labels_y, ys.stop))


def _marks(pointed: Move | None, wrong: Move | None) -> dict[str, str]:
    """The signs beside each place's key. The stock's place is `d`."""
    marks: dict[str, str] = {}
    for move, signs in ((pointed, "↑↓"), (wrong, "✗✗")):
        places = ["d"] if move in ("draw", "redeal") else (move or "").split("-")
        for place, sign in zip(places, signs, strict=False):
            marks.setdefault(place, sign)
    return marks


class _Table:
    def __init__(
        self, canvas: Canvas, board: Board, picked: str | None, stride: int, marks: dict[str, str]
    ) -> None:
        self._marks = marks
        self._canvas = canvas
        self._board = board
        self._picked = picked
        self._stride = stride
        self._card_width = stride - 1 if stride < 7 else stride - 2
        moves = (move.partition("-") for move in board.legal())
        self._targets = {target for source, _, target in moves if source == picked}

    def foundations(self, y: int) -> None:
        x = 1
        for top, suit in zip(self._board.foundations, self._board.game.foundations, strict=True):
            if top:
                self._card(x, y, top, palette.FACE)
            else:
                self._canvas.put(x, y, SUIT_SIGNS[suit].center(self._card_width), palette.SPACE)
            x += self._stride
        open_ = "f" in self._targets
        label = ("f home ✓", palette.GOOD) if open_ else self._marked("f", "f home")
        end = self._canvas.put(x, y, *label)
        self._canvas.clickable(range(end), range(y, y + 1), "f")

    def stock_and_waste(self, y: int, width: int) -> None:
        board, canvas = self._board, self._canvas
        redeal = "redeal" in board.legal()
        canvas.put(1, y, *self._marked("d", "d"))
        x = 3
        count = "↻" if redeal else str(board.stock)
        style = palette.BACK if board.stock or redeal else palette.SPACE
        x = canvas.put(x, y, count.center(self._card_width), style)
        canvas.clickable(range(x), range(y, y + 1), "d")
        held = self._picked == "w"
        canvas.put(x + 2 - held, y, *(("[w]", palette.ACCENT) if held else self._marked("w", "w")))
        start = x + 4
        if not board.waste:
            canvas.put(start, y, " " * self._card_width, palette.SPACE)
        else:
            self._card(start, y, board.waste[-1], self._paper("w"))
        canvas.clickable(range(x + 1, width), range(y, y + 1), "w")
        # The cards under the top one follow it, nearest first, so that the top never shifts.
        x = start + self._card_width + 1
        under = board.waste[-2::-1] if len(board.waste) > 1 else []
        shown = under[: max(0, (width - x - 5) // 4)]
        for card in shown:
            x = canvas.put(x, y, f"{card_label(card):>3} ", f"{ink(card)} {palette.BURIED}")
        if len(under) > len(shown):
            canvas.put(x + 1, y, f"+{len(under) - len(shown)}", palette.QUIET)

    def pile(self, index: int, ys: range) -> None:
        canvas, cards, place = self._canvas, self._board.piles[index], str(index + 1)
        x, y = 1 + index * self._stride, ys[0] + 1
        self._label(x, ys[0], index)
        canvas.clickable(range(x, x + self._stride), ys, PILE_KEYS[index])
        if len(cards) > len(ys) - 1:
            hidden = len(cards) - (len(ys) - 2)
            canvas.put(x, y, f"+{hidden}".center(self._card_width), palette.SPACE)
            cards, y = cards[hidden:], y + 1
        for card in cards[:-1]:
            self._card(x, y, card, f"underline {palette.BURIED}")
            y += 1
        paper = self._paper(place)
        if cards:
            self._card(x, y, cards[-1], paper)
        for row in ys[y - ys[0] + bool(cards) : y - ys[0] + 2]:
            canvas.put(x, row, " " * self._card_width, paper if cards else palette.SPACE)
        limit = self._board.game.pile_limit
        if limit and y + 2 in ys:
            count = len(self._board.piles[index])
            note = "✓" if count == limit else f"{count}/{limit}"
            style = palette.GOOD if count == limit else palette.QUIET
            canvas.put(x, y + 2, note.center(self._card_width), style)

    def _label(self, x: int, y: int, index: int) -> None:
        place = str(index + 1)
        name = place if index < 9 else f"{place}{PILE_KEYS[index]}"
        if self._picked == place:
            name, style = f"[{PILE_KEYS[index]}]", palette.ACCENT
        elif place in self._targets and place not in self._marks:
            name, style = f"{name}▾", palette.GOOD
        else:
            name, style = self._marked(place, name)
        self._canvas.put(x + (index < 9 and self._picked != place), y, name, style)

    def _marked(self, place: str, label: str) -> tuple[str, str]:
        if (sign := self._marks.get(place)) is None:
            return label, palette.QUIET
        return label + sign, palette.BAD if sign == "✗" else f"bold reverse {palette.RIVAL}"

    def _paper(self, place: str) -> str:
        if self._picked == place:
            return palette.PICKED
        return palette.POINTED if self._marks.get(place) in ("↑", "↓") else palette.FACE

    def _card(self, x: int, y: int, card: Card, paper: str) -> None:
        face = f"{card_label(card):>3}".ljust(self._card_width)
        self._canvas.put(x, y, face, f"{ink(card)} {paper}")


def ink(card: Card) -> str:
    return palette.RED if card[1] in "DH" else palette.BLACK
