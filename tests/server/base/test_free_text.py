"""Chat, titles, reasons and notices are kept as they were typed, unless they could do harm."""

from functools import partial

import pytest

from samedeal_protocol.errors import Refused
from samedeal_server.base.names import read_message, read_sentence, read_title

READERS = [read_message, read_title, partial(read_sentence, what="A notice")]
SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(c)) for c in "gbsct\x7f")


@pytest.mark.parametrize("read", READERS)
def test_free_text_is_kept_as_typed(read):
    texts = [
        *("ㅋㅋ", "ㅠㅠ", "¯\\_(ツ)_/¯", "( ͡° ͜ʖ ͡°)", "gg · wp", "Club night · Week 1", "جمـــيل"),
        *("1º Torneio", "Mª José", "½ × 2²…", "Ｗｅｅｋ\u3000１", "Bravo\u202f!", "two  spaces"),
        *("A・B", "3 ۳ ٣", "שלום\u200f!", "Turnier\u00adabend", "สวัสดี\u200bครับ", "\uf8ff"),
        *("❤\ufe0f", "👩\u200d💻", SCOTLAND, "\U0001fae9", "™"),
    ]
    assert [read(f" {text}\u00a0\n", 40) for text in texts] == texts
    assert read("Jose\u0301", 4) == "Jos\u00e9"


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("a\x1b[2J", "cannot contain U+001B"),
        ("a\x00", "cannot contain U+0000"),
        ("a\x9b2J", "cannot contain U+009B"),
        ("a\u202eb", "RIGHT-TO-LEFT OVERRIDE"),
        ("a\u2067b", "RIGHT-TO-LEFT ISOLATE"),
        ("a\U000e0061", "TAG LATIN SMALL LETTER A"),
        ("a\udcff", "cannot contain U+DCFF"),
        *[(blank, "visible") for blank in ("\u200b", "\u3164", "\u2800 \u2800", "\u0301\ufe0f")],
        ("é" * 41, "at most 40"),
    ],
)
def test_harmful_text_is_refused_with_its_cause(read, typed, why):
    with pytest.raises(Refused) as refusal:
        read(typed, 40)
    assert why in refusal.value.message


def test_only_a_sentence_may_be_empty_or_come_in_lines():
    assert read_sentence(" \n", 40, "A reason") == ""
    assert read_sentence("Late \r\n\r\n\tagain", 40, "A reason") == "Late again"
    for read in (read_message, read_title):
        for typed, why in [(" ", "cannot be empty"), ("a\nb", "000A"), ("a\u2028b", "2028")]:
            with pytest.raises(Refused, match=why):
                read(typed, 40)
