"""Several boards side by side, small."""

from collections.abc import Sequence
from typing import NamedTuple

from samedeal_client.terminal.screen.drawing import palette
from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.drawing.table import ink
from samedeal_protocol import Board, Card
from samedeal_protocol.cards import SUIT_SIGNS

_STRIDE = 3
_GAP = 2
_SHORTEST = 15


class Tile(NamedTuple):
    board: Board
    title: str
    note: str
    key: str  # What a click on it presses.
    style: str = "bold"


def draw_grid(canvas: Canvas, tiles: Sequence[Tile], focus: int, ys: range) -> range:
    """Draw as many as fit, the one at `focus` among them. Returns which those are."""
    width = len(tiles[0].board.piles) * _STRIDE
    across = min(len(tiles), max(1, (canvas.width + _GAP - 1) // (width + _GAP)))
    down = min(-(-len(tiles) // across), max(1, len(ys) // _SHORTEST))
    first = focus - focus % (across * down)
    shown = range(first, min(len(tiles), first + across * down))
    stride, height = (canvas.width - 1) // across, len(ys) // down
    for place, index in enumerate(shown):
        x = 1 + place % across * stride + max(0, stride - width - 1) // 2
        _tile(
            canvas, tiles[index], range(x, x + width - 1), ys[place // across * height :][:height]
        )
    return shown


def _tile(canvas: Canvas, tile: Tile, xs: range, ys: range) -> None:
    board, x = tile.board, xs[0]
    canvas.put(x, ys[0], tile.title, tile.style, width=len(xs) - len(tile.note) - 1)
    canvas.right(xs.stop, ys[0], tile.note, tile.style)
    canvas.clickable(xs, ys, tile.key)
    if board.foundations:
        for n, (top, suit) in enumerate(
            zip(board.foundations, board.game.foundations, strict=True)
        ):
            if top:
                _card(canvas, x + n * _STRIDE, ys[1], top, palette.FACE)
            else:
                canvas.put(x + n * _STRIDE, ys[1], f" {SUIT_SIGNS[suit]}", palette.SPACE)
    else:
        canvas.put(x, ys[1], f"{board.stock:>2}", palette.BACK)
        for n, card in enumerate(board.waste[:-6:-1], 1):
            _card(canvas, x + n * _STRIDE, ys[1], card, palette.FACE if n == 1 else palette.BURIED)
    rows = ys[2:] if max(map(len, board.piles)) > len(ys) - 3 else ys[3:]
    for n, pile in enumerate(board.piles):
        left = x + n * _STRIDE
        cut = len(pile) > len(rows)
        cards = pile[1 - len(rows) :] if cut else pile
        if cut or not pile:
            canvas.put(left, rows[0], " …" if cut else "  ", palette.SPACE)
        for y, card in zip(rows[cut:], cards, strict=False):
            last = y == rows[cut + len(cards) - 1]
            _card(canvas, left, y, card, palette.FACE if last else palette.BURIED)


def _card(canvas: Canvas, x: int, y: int, card: Card, paper: str) -> None:
    canvas.put(x, y, card[0] + SUIT_SIGNS[card[1]], f"{ink(card)} {paper}")
