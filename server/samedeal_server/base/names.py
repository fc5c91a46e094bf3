"""What text a person may give as a name, and what as free text.

A name identifies a player, so it follows the PRECIS nickname profile (RFC 8266), with emoji
sequences added. Free text identifies nobody, so it may hold anything that does no harm.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from precis_i18n import get_profile

from samedeal_protocol.errors import Refused

MAX_NAME_LENGTH = 24

_AS_CHECKED = get_profile("NicknameCasePreserved")
_AS_COMPARED = get_profile("NicknameCaseMapped")

# PRECIS forbids the invisible parts of an emoji sequence, and emoji that are newer than Python's
# tables. So it is shown this character in place of each.
_STAND_IN = "\ufffd"
_PICTURE = r"[\p{Emoji}&&\p{Extended_Pictographic}]\ufe0f?\p{Emoji_Modifier}?"
_REGIONS = ("".join(chr(0xE0000 + ord(c)) for c in code) for code in ("gbeng", "gbsct", "gbwls"))
_FLAG_OF_REGION = rf"\U0001f3f4(?:{'|'.join(_REGIONS)})\U000e007f"
_SEQUENCE = "|".join(
    [
        rf"{_PICTURE}(?:\u200d{_PICTURE})+",
        r"[0-9#*]\ufe0f\u20e3",
        _FLAG_OF_REGION,
        r"[\p{Emoji}&&[\U0001f300-\U0001faff]]",
        _STAND_IN,
    ]
)
_HINT_OF_EMOJI = re.compile(f"[\u200d\u20e3\U0001f300-\U0001faff{_STAND_IN}]")
_SELECTORS = re.compile("[\ufe0e\ufe0f]")

_HARMFUL = re.compile(
    "["
    r"\x00-\x1f\x7f-\x9f\u2028\u2029"  # Controls and line breaks.
    r"\u202a-\u202e\u2066-\u206f"  # These change the direction or the shape of what follows.
    r"\ufff9-\ufffb\U000e0000-\U000e007f"  # Annotations and tags carry text that nobody sees.
    r"\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff"  # These are not characters.
    "]"
)
# Unicode files these as letters or symbols, or keeps them for later, but they draw nothing.
_BLANK = re.compile(r"[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U000e0080-\U000e0fff]")


class Name(NamedTuple):
    shown: str
    key: str  # Equal for names that are the same but for case, width or composition.


def read_name(typed: str, longest: int = MAX_NAME_LENGTH) -> Name:
    """A name as it was typed, but for its spaces. Raises Refused, naming the cause."""
    if not typed.strip(" "):
        raise Refused("bad_request", "A name cannot be empty")
    text, emoji = _without_emoji(typed)
    # Emoji keyboards add variation selectors to lone symbols too, where nobody can see them.
    text = _SELECTORS.sub("", text)
    # The profile's own form is not the one that is shown, because it turns `Mª` into `Ma`.
    checked = _enforce(_AS_CHECKED.enforce, text)
    shown = _with_emoji(" ".join(unicodedata.normalize("NFC", text).split()), emoji)
    bare = [_SELECTORS.sub("", each).replace("\u200d", "") for each in emoji]
    key = _with_emoji(_enforce(_AS_COMPARED.enforce, text).casefold(), bare)
    if len(shown) > longest:
        raise Refused("bad_request", f"A name can have at most {longest} characters")
    if unicodedata.category(checked[0]).startswith("M") or not checked.strip("\u2800 "):
        raise Refused("bad_request", "A name must start with a visible character")
    return Name(shown, key)


def read_title(typed: str, longest: int) -> str:
    """What a tournament, a club or a device is called. Raises Refused."""
    return _free_text(typed, longest, "A name")


def read_message(typed: str, longest: int) -> str:
    """A line of chat. Raises Refused."""
    return _free_text(typed, longest, "A message")


def read_sentence(typed: str, longest: int, what: str) -> str:
    """Free text that may be empty, and whose lines are joined into one. Raises Refused."""
    lines = (line.strip() for line in typed.replace("\t", " ").splitlines())
    text = " ".join(filter(None, lines))
    return _free_text(text, longest, what) if text else ""


def _free_text(typed: str, longest: int, what: str) -> str:
    text = unicodedata.normalize("NFC", typed).strip()
    if not text:
        raise Refused("bad_request", f"{what} cannot be empty")
    if len(text) > longest:
        raise Refused("bad_request", f"{what} can have at most {longest} characters")
    if harmful := _HARMFUL.search(re.sub(_FLAG_OF_REGION, "", text)):
        raise Refused("bad_request", f"{what} cannot contain {_described(harmful[0])}")
    if not any(map(_is_visible, text)):
        raise Refused("bad_request", f"{what} needs a visible character")
    return text


def _is_visible(char: str) -> bool:
    return not (unicodedata.category(char) in ("Cf", "Mn", "Me", "Zs") or _BLANK.match(char))


def _described(char: str) -> str:
    return f"U+{ord(char):04X} ({unicodedata.name(char, 'a control or unassigned character')})"


def _enforce(profile: Callable[[str], str], text: str) -> str:
    try:
        return profile(text)
    except UnicodeEncodeError as error:
        if "empty" in error.reason:
            raise Refused("bad_request", "A name cannot be empty") from None
        what = _described(error.object[error.start])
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
