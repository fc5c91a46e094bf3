"""Input as people type it, and output that stays text."""

import pytest
from rich.cells import cell_len

from samedeal_client import Address, BadAddress, Refused, SamedealError, parse_room
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.moves.parsing import read_move
from samedeal_client.terminal.screen.canvas import Canvas
from samedeal_client.terminal.text import wording
from samedeal_client.terminal.text.charset import Charset
from tests.support.boards import board

GERMAN = board("german", "2C | 9S | TH | 4D | 4S | 5H | 9D | KC", waste="3H", stock=9)
CHATEAU = board("chateau", "AS | 9S | TH | 5C | 5D | 5H | 5S | 7C | 7D | 7H | KS | KD")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[(typed, "3-7") for typed in ("3 7", "3-7", "3>7", "3 -> 7", "37", "3,7", "３ ７")],
        *[(typed, "w-2") for typed in ("W 2", "w2", "waste to 2", "3h 9s")],
        *[("d", "draw"), (" DRAW ", "draw"), ("u", "undo"), ("r", "redeal")],
        *[("3h", "w-1"), ("3♥", "w-1"), ("w", "w-1"), ("10h 2", "3-2"), ("Th on 9d", "3-7")],
    ],
)
def test_a_german_move_is_understood_as_typed(typed, move):
    assert read_move(typed, GERMAN) == move


@pytest.mark.parametrize(
    ("typed", "move"), [("as", "1-f"), ("1f", "1-f"), ("1 home", "1-f"), ("11 12", "11-12")]
)
def test_a_chateau_move_is_understood_as_typed(typed, move):
    assert read_move(typed, CHATEAU) == move


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("10h", "10♥ has a choice: 3-2 or 3-7"),
        ("qs", "Q♠ is not on top of any pile"),
        ("kc", "K♣ has nowhere to go"),
        ("3 w", "is not a move"),
        ("1 2 3", "is not a move"),
        ("", "is not a move"),
        ("\x1b[2J", r"'\x1b[2J' is not a move"),
    ],
)
def test_an_unclear_move_gets_a_message(typed, message):
    with pytest.raises(Refused) as caught:
        read_move(typed, GERMAN)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("host:8765", "ws://host:8765/ws"),
        (" HOST ", "ws://host:8765/ws"),
        (":9000", "ws://127.0.0.1:9000/ws"),
        ("localhost", "ws://127.0.0.1:8765/ws"),
        ("[::1]:9000", "ws://[::1]:9000/ws"),
        ("https://example.org", "wss://example.org/ws"),
        ("<https://example.org/solitaire/>", "wss://example.org/solitaire/ws"),
        ("ws://example.org:81/ws", "ws://example.org:81/ws"),
    ],
)
def test_a_server_is_understood_as_typed(typed, url):
    assert Address.parse(typed).socket_url == url


@pytest.mark.parametrize("typed", ["", "ftp://host", "host:port", "a b", "http://[", ":99999"])
def test_a_bad_address_says_what_to_write(typed):
    with pytest.raises(BadAddress, match="write host:8765"):
        Address.parse(typed)


def test_a_room_is_a_code_in_any_case_or_a_pasted_link():
    assert parse_room(" k7q-p2m ") == (None, "K7QP2M")
    server = Address.parse("https://example.org/solitaire")
    assert parse_room("(https://example.org/solitaire/r/k7qp2m?from=chat).") == (server, "K7QP2M")


def test_a_time_limit_is_understood_as_typed():
    typed = ["90", "90s", "1.5 min", "1:30", "1H"]
    assert [options.seconds(each) for each in typed] == [90, 90, 90, 90, 3600]
    with pytest.raises(SamedealError, match="up to 24h"):
        options.seconds("25h")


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
