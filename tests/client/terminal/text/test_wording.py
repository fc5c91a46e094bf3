"""Names stay harmless text, and line up in tables."""

import pytest
from rich.cells import cell_len

from samedeal_client.terminal.screen.drawing.canvas import Canvas
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.columns import columns, folded


def test_columns_line_up_whatever_the_names():
    names = ["真true", "Zoë", "Zoe\u0308", "ZOË", "Mary Ann", "真" * 24]
    lines = columns([[name, "|"] for name in names], "<<", Charset())
    assert {cell_len(line) for line in lines} == {51}


@pytest.mark.parametrize("name", ["真" * 24, "Ada 👩\u200d💻", "علی\u200cرضا", "W" * 24])
def test_a_name_is_whole_in_a_table_and_a_narrow_one_folds_after_it(name):
    rows = [
        ["1", f"{name} (bot)", "104/104", "12:34.5", "out of time"],
        ["2", "Bo", "8", "0", "won"],
    ]
    assert name in columns(rows, "><>><", Charset())[0]
    first, second = folded(rows, "><>><", Charset(), 60)
    assert name in first[0]
    assert first[-1].endswith("out of time")
    assert max(map(cell_len, first + second)) <= 60


def test_figures_stay_to_the_right_of_a_right_to_left_name():
    assert columns([["שלום", "52"]], "<>", Charset()) == ["שלום\u200e  52"]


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
    assert columns([[name]], "<", Charset()) == [shown]
