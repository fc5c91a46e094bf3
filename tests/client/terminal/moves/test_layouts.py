"""Keys on keyboards other than the US one."""

import pytest

from samedeal_client.terminal.moves.layouts import Layout
from samedeal_client.terminal.moves.parsing import read_move
from tests.support.lines import GERMAN_WIN
from tests.support.sdk_races import board_after


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("вцгачйфис", "dwufxqabc"), ("&é\"'(-è_çà)", "1234567890-"), ("-1-", "-1-"), ("é-1-", "261-")],
)
def test_a_key_means_what_its_place_does(typed, meant):
    assert "".join(map(Layout().read, typed)) == meant


def test_a_line_typed_on_a_russian_layout_is_a_move():
    board = board_after(GERMAN_WIN, 2)
    assert [read_move(line, board) for line in ("в", "Ц 2")] == ["draw", "w-2"]
