"""Names stay harmless text, and line up in tables."""

import pytest
from rich.cells import cell_len

from samedeal_client.terminal.screen.canvas import Canvas
from samedeal_client.terminal.text import wording
from samedeal_client.terminal.text.charset import Charset


def test_columns_line_up_whatever_the_names():
    names = ["真true", "Zoë", "Zoe\u0308", "ZOË", "Mary Ann", "真" * 24]
    lines = wording.columns([[name, "|"] for name in names], "<<", Charset())
    assert {cell_len(line) for line in lines} == {33}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a\x1b[2Jb", "a?[2Jb"),
        ("a\rb\x9b", "a?b?"),
        ("a\u202eb", "a?b"),
        *[(name, name) for name in ("<img src=x>", "[bold]x", "=1+1")],
    ],
)
def test_a_name_stays_harmless_text_on_the_screen_and_in_tables(name, shown):
    canvas = Canvas(80, 1, Charset())
    canvas.put(0, 0, name)
    assert canvas.text().plain == shown
    assert wording.columns([[name]], "<", Charset()) == [shown]
