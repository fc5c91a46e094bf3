import csv
import io
import re
import unicodedata
from itertools import product

import pytest

from samedeal_protocol.spreadsheet import csv_text

STARTS = ["", "a", " ", '"', "a;", "a; ", 'a;"', "a,", '";', "a\t", "a\r\n", ";;"]
NAMES = [f"{start}{sign}1+1;" for start, sign in product(STARTS, "=+-@\uff1d")]


def cells_of(text):
    """As each kind of spreadsheet splits it: on one mark, or on all three with no quotes heeded."""
    for mark in ",;\t":
        for row in csv.reader(io.StringIO(text), delimiter=mark):
            yield from row
    yield from (cell.strip('" ') for cell in re.split(r"[,;\t\r\n]", text))


def test_no_cell_is_a_formula_wherever_the_text_is_split():
    text = csv_text(["rank", "name", "points"], [[1, name, 2] for name in NAMES])
    cells = [unicodedata.normalize("NFKC", cell).lstrip() for cell in cells_of(text)]
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


@pytest.mark.parametrize("name", ["Mary-Jane", "a;b", 'Lee, "Ace"', "a=b", "Zoë"])
def test_a_name_that_is_no_formula_comes_back_as_it_was(name):
    assert list(csv.reader(io.StringIO(csv_text(["name"], [[name]])))) == [["name"], [name]]
