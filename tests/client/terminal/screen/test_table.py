"""A board drawn on the full screen."""

import pytest

from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.screen.drawing.table import draw_board
from samedeal_client.terminal.text.charset import Charset
from tests.support.boards import board


@pytest.mark.parametrize(("length", "folded"), [(19, None), (20, "+2")])
def test_the_longest_piles_keep_their_top_card_on_24_rows(length, folded):
    pile = " ".join(["5H"] * (length - 1) + ["AS"])
    canvas = Canvas(80, 24, Charset())
    draw_board(canvas, board("chateau-double", pile), None, 61, range(1, 22))
    rows = [row[:5].strip() for row in canvas.text().plain.split("\n")]
    assert rows[3:22] == [folded or "5♥", *["5♥"] * 17, "A♠"]
