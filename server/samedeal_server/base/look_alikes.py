"""Which names a reader could mistake for each other, by the confusables of UTS 39.

That standard also pairs `1` with `l`, `0` with `O` and `m` with `rn`. But `P1` and `Pl`, or `Bern`
and `Bem`, are honest neighbours. So two different ASCII characters always tell names apart, unless
one is a capital I in the middle of a word, as in `AIice`.
"""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

NOT_ASCII = "\0"
# The standard's pairs within ASCII, so that most names need no table. Names ignore case, so `i`
# joins the group of `I`.
_ASCII_GROUPS = str.maketrans(
    {"i": "l", "1": "l", "|": "l", "0": "o", "m": "rn", "`": "'", '"': "''"}
)
# Joiners, variation selectors and the tags of a flag.
_UNSEEN = re.compile("[\u200c\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]")
_BLANKS = re.compile("[ \u2800]+")
_I_AS_L = re.compile("(?<=[a-z])I+|(?<=[A-Z])I+(?=[a-z])")


class Look(NamedTuple):
    skeleton: str  # Equal for all names that look alike, and for their ASCII neighbours.
    # For each character of the skeleton, the ASCII that was written there, or else NOT_ASCII. An I
    # is a capital here only where it could pass for an l.
    spelling: str

    @property
    def is_plain(self) -> bool:
        """Whether nothing in the name could stand in for another character."""
        return NOT_ASCII not in self.spelling and "I" not in self.spelling

    def resembles(self, other: "Look") -> bool:
        return self.skeleton == other.skeleton and all(
            mine.lower() == theirs.lower()
            or NOT_ASCII in (mine, theirs)
            or mine + theirs in ("Il", "lI")
            for mine, theirs in zip(self.spelling, other.spelling, strict=True)
        )


def look_of(name: str) -> Look:
    """The database keeps a hash of each skeleton. To change them, clear those in a migration."""
    seen = _decomposed(_BLANKS.sub(" ", _UNSEEN.sub("", _without_styles(name))).strip())
    disguised = {at for found in _I_AS_L.finditer(seen) for at in range(*found.span())}
    skeleton = spelling = ""
    for at, char in enumerate(seen):
        shape = char if char.isascii() else _prototype(_prototype(char).casefold())
        shape = shape.casefold().translate(_ASCII_GROUPS)
        if not _is_hidden_mark(shape, skeleton[-1:]):
            written = "i" if char == "I" and at not in disguised else char
            skeleton += shape
            spelling += (written if written.isascii() else NOT_ASCII) * len(shape)
    return Look(skeleton, spelling)


def _without_styles(name: str) -> str:
    """Wide, raised and other styled characters as plain ones, unless they pass for ASCII.

    The long s is a styled `s`, for example, but a reader takes it for an `f`.
    """
    if unicodedata.is_normalized("NFKC", name):
        return name
    return "".join(c if _prototype(c).isascii() else unicodedata.normalize("NFKC", c) for c in name)


def _is_hidden_mark(shape: str, before: str) -> bool:
    """Fonts draw a repeated accent on top of the first, and a dot above an i on top of its own."""
    if shape == "\u0307" and before in ("l", "j"):
        return True
    return shape == before and unicodedata.category(before) == "Mn"


def _decomposed(text: str) -> str:
    """Korean syllables stay whole, because their parts in a row would confuse 각가 with 가까."""
    return "".join(c if "가" <= c <= "힣" else unicodedata.normalize("NFD", c) for c in text)


def _prototype(text: str) -> str:
    return _decomposed(text.translate(_prototypes()))


class _Twin(msgspec.Struct, gc=False):
    c: str


@cache
def _prototypes() -> dict[int, str]:
    """For each character outside ASCII that has look-alikes, the text that stands for them all."""
    # The library's own functions would load its tables whole, and keep them in 15 MB.
    from confusable_homoglyphs.utils import path

    table = Path(path("confusables.json")).read_bytes()
    twins = msgspec.json.decode(table, type=dict[str, list[_Twin]])

    def rank(text: str) -> tuple[int, int, int]:
        # Each pair is listed both ways round, so a prototype is the one with the most twins.
        return len(twins[text]), len(text), -ord(text.strip("\u200e")[:1] or " ")

    prototypes = {}
    for text, others in twins.items():
        # The table wraps right-to-left characters in direction marks.
        if len(char := text.strip("\u200e")) == 1 and not char.isascii():
            prototypes[ord(char)] = max(text, others[0].c, key=rank).strip("\u200e")
    return prototypes
