"""Draws a link as a QR code, for a phone to scan."""

from functools import lru_cache
from urllib.parse import urlsplit

from samedeal_client import Address
from samedeal_client.terminal.text.charset import Charset

# The characters draw the light squares, so that it also scans on a dark terminal with no colour.
STYLE = "#ffffff on #000000"
_BY_DARK_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


@lru_cache(maxsize=8)
def lines(link: str, charset: Charset, width: int, height: int) -> tuple[str, ...]:
    """There are none if it does not fit, or if the link works only on this computer."""
    if charset.ascii or Address.parse(urlsplit(link).netloc).local:
        return ()
    import segno  # Most commands do not need it.

    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    rows.append([0] * len(rows))  # A code has an odd number of rows, and a line shows two.
    drawn = tuple(
        "".join(_BY_DARK_HALVES[halves] for halves in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
    return drawn if len(drawn) <= height and len(drawn[0]) <= width else ()
