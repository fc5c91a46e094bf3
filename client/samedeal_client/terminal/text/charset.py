"""Makes any text harmless and printable on this terminal."""

import os
import sys
import unicodedata
from dataclasses import dataclass

_AS_ASCII = str.maketrans(
    {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "━": "#", "─": "-", "·": "-", "…": "~"}
    | {"▸": ">", "▾": "v", "▒": "#", "✓": "+", "↻": "R", "🟩": "#", "⬜": ".", "│": "|"}
)
# Controls, direction overrides and other invisible characters, and lone surrogates.
_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")


@dataclass(frozen=True)
class Charset:
    ascii: bool = False

    @classmethod
    def detect(cls) -> "Charset":
        if not (sys.stdout.encoding or "").lower().startswith("utf"):
            return cls(ascii=True)
        if sys.platform == "win32":
            return cls()
        # Under the C locale Python writes UTF-8 all the same, and sets LC_CTYPE to say so.
        # The terminal may not be able to show it.
        ctype = os.environ.get("LC_CTYPE", "")
        if sys.flags.utf8_mode and ctype in ("C.UTF-8", "C.utf8", "UTF-8"):
            ctype = ""
        locale = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG", "")
        return cls(ascii="utf" not in locale.lower())

    def clean(self, text: str) -> str:
        """One line with no control codes, whatever a server or a rival put in it."""
        text = "".join("?" if unicodedata.category(c) in _UNSAFE else c for c in text)
        if not self.ascii:
            return text
        letters = unicodedata.normalize("NFKD", text.translate(_AS_ASCII))
        bare = "".join(c for c in letters if not unicodedata.combining(c))
        return bare.encode("ascii", "replace").decode()
