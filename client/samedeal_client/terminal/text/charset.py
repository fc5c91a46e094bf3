"""Makes any text harmless and printable on this terminal."""

import os
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path

_AS_ASCII = str.maketrans(
    {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "━": "#", "─": "-", "·": "-", "…": "~"}
    | {"▸": ">", "▾": "v", "▒": "#", "✓": "+", "↻": "R", "🟩": "#", "⬜": ".", "│": "|"}
    | {"½": ".5", "↑": "^", "↓": "v", "←": "<", "→": ">", "✗": "x", "▲": "^"}
    | dict(zip("▁▂▃▄▅▆▇█", "_.-~=+*#", strict=True))
)
# Controls, direction overrides and other invisible characters, and lone surrogates.
_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")
LEFT_TO_RIGHT_MARK = "\u200e"
# These are invisible too, but harmless. Persian, Indic scripts and emoji need the two joiners,
# and some flags are spelt with tags.
_HARMLESS = frozenset(("\u200c", "\u200d", LEFT_TO_RIGHT_MARK, *map(chr, range(0xE0020, 0xE0080))))
# Pasted text often has these hints on where a line breaks and which way it runs. A terminal has no
# use for them.
_WITHOUT_HINTS = str.maketrans("", "", "\u00ad\u061c\u180e\u200b\u200f\u2060\ufeff")


@dataclass(frozen=True)
class Charset:
    ascii: bool = False

    @classmethod
    def detect(cls) -> "Charset":
        if not (sys.stdout.encoding or "").lower().startswith("utf"):
            return cls(ascii=True)
        if sys.platform == "win32":
            return cls()
        locale = os.environ.get("LC_ALL") or _chosen_ctype() or os.environ.get("LANG", "")
        return cls(ascii="utf" not in locale.lower())

    def clean(self, text: str) -> str:
        """One line with no control codes, whatever a server or a rival put in it."""
        if not text.isprintable():
            text = "".join(c if _is_safe(c) else "?" for c in text.translate(_WITHOUT_HINTS))
        if not self.ascii or text.isascii():
            return text
        letters = unicodedata.normalize("NFKD", text.translate(_AS_ASCII))
        bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in _HARMLESS)
        return bare.encode("ascii", "replace").decode()


def _is_safe(character: str) -> bool:
    return character in _HARMLESS or unicodedata.category(character) not in _UNSAFE


def _chosen_ctype() -> str:
    """LC_CTYPE as the user set it.

    Under the C locale Python writes UTF-8 all the same, and overwrites LC_CTYPE to say so. The
    terminal may not be able to show it. Linux keeps the environment that the process began with.
    """
    try:
        variables = Path("/proc/self/environ").read_bytes().split(b"\0")
    except OSError:
        return os.environ.get("LC_CTYPE", "")
    values = (each.partition(b"=")[2] for each in variables if each.startswith(b"LC_CTYPE="))
    return os.fsdecode(next(values, b""))
