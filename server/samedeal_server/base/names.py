"""Players' names, under the PRECIS nickname profile (RFC 8266) and with emoji sequences."""

import re
import sys
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from precis_i18n import get_profile

from samedeal_protocol.errors import Refused

MAX_NAME_LENGTH = 24

_AS_SHOWN = get_profile("NicknameCasePreserved")
_AS_COMPARED = get_profile("NicknameCaseMapped")

# PRECIS forbids the invisible parts of an emoji sequence, and emoji that are newer than Python's
# tables. So it is shown this character in place of each.
_STAND_IN = "\ufffd"
_PICTURE = r"[\p{Emoji}&&\p{Extended_Pictographic}]\ufe0f?\p{Emoji_Modifier}?"
_REGIONS = ("".join(chr(0xE0000 + ord(c)) for c in code) for code in ("gbeng", "gbsct", "gbwls"))
_SEQUENCE = "|".join(
    [
        rf"{_PICTURE}(?:\u200d{_PICTURE})+",
        r"[0-9#*]\ufe0f\u20e3",
        rf"\U0001f3f4(?:{'|'.join(_REGIONS)})\U000e007f",
        r"[\p{Emoji}&&[\U0001f300-\U0001faff]]",
        _STAND_IN,
    ]
)
_HINT_OF_EMOJI = re.compile(f"[\u200d\u20e3\U0001f300-\U0001faff{_STAND_IN}]")
_SELECTORS = re.compile("[\ufe0e\ufe0f]")


class Name(NamedTuple):
    shown: str
    key: str  # Equal for names that are the same but for case, width or composition.


def read_name(typed: str, longest: int = MAX_NAME_LENGTH) -> Name:
    """Trim and normalise a name. Raises Refused, naming the cause."""
    if not typed.strip(" "):
        raise Refused("bad_request", "A name cannot be empty")
    text, emoji = _without_emoji(typed)
    # Emoji keyboards add variation selectors to lone symbols too, where nobody can see them.
    text = _SELECTORS.sub("", text)
    shown = _with_emoji(_enforce(_AS_SHOWN.enforce, text), emoji)
    bare = [_SELECTORS.sub("", each).replace("\u200d", "") for each in emoji]
    key = _with_emoji(_enforce(_AS_COMPARED.enforce, text).casefold(), bare)
    if len(shown) > longest:
        raise Refused("bad_request", f"A name can have at most {longest} characters")
    if unicodedata.category(shown[0]).startswith("M") or not shown.strip("\u2800 "):
        raise Refused("bad_request", "A name must start with a visible character")
    return Name(shown, key)


def read_sentence(typed: str, longest: int, what: str) -> str:
    """A line of free text, which may be empty. It may hold whatever a name may. Raises Refused."""
    if not (words := " ".join(typed.split())):
        return ""
    try:
        return read_name(words, longest).shown
    except Refused as refused:
        raise Refused(refused.code, refused.message.replace("A name", what)) from None


def read_message(typed: str, longest: int) -> str:
    """A line of chat, kept as it was typed. It may hold whatever a name may. Raises Refused."""
    if len(text := unicodedata.normalize("NFC", typed).strip(" ")) > longest:
        raise Refused("bad_request", f"A message can have at most {longest} characters")
    if not (text and text.isascii() and text.isprintable()):
        try:
            read_name(text, sys.maxsize)
        except Refused as refused:
            raise Refused(refused.code, refused.message.replace("A name", "A message")) from None
    return text


def _enforce(profile: Callable[[str], str], text: str) -> str:
    try:
        return profile(text)
    except UnicodeEncodeError as error:
        if "empty" in error.reason:
            raise Refused("bad_request", "A name cannot be empty") from None
        char = error.object[error.start]
        what = f"U+{ord(char):04X} ({unicodedata.name(char, 'a control or unassigned character')})"
        raise Refused("bad_request", f"A name cannot contain {what}") from None


def _without_emoji(text: str) -> tuple[str, list[str]]:
    """The text with a stand-in for each emoji, and those in order."""
    if not _HINT_OF_EMOJI.search(text):
        return text, []
    import regex  # It knows Unicode's emoji properties, and most names can do without loading it.

    pattern = regex.compile(_SEQUENCE, regex.VERSION1)
    return pattern.sub(_STAND_IN, text), pattern.findall(text)


def _with_emoji(text: str, emoji: list[str]) -> str:
    left = iter(emoji)
    return re.sub(_STAND_IN, lambda _: next(left), text)
