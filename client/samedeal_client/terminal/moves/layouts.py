"""Keys as they would be on a US keyboard, since a terminal reports letters and not positions."""

_LETTERS = str.maketrans(
    "йцукенгшщзфывапролдячсмить" + "і" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopasdfghjklzxcvbnm" + "s" + "wertyuiopasdfghjklzxcvbnm",
)
# The number row of a French keyboard, without Shift.
_ONLY_FRENCH = dict(zip("&é\"'(§è_çà", "1234567890", strict=True))
_ALSO_FRENCH = {"-": "6", "!": "8", ")": "-"}


def latin(text: str) -> str:
    """Lower-case Russian, Ukrainian or Greek letters, as the Latin ones on the same keys."""
    return text.translate(_LETTERS)


class Layout:
    """On a French keyboard `-` is the 6. The latest key of the number row shows which is in use."""

    def __init__(self, *, french: bool = False) -> None:
        self._french = french

    def read(self, key: str) -> str:
        if key in _ONLY_FRENCH:
            self._french = True
            return _ONLY_FRENCH[key]
        self._french = self._french and not key.isdigit()
        return _ALSO_FRENCH.get(key, latin(key)) if self._french else latin(key)
