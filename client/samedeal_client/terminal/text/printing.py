"""Prints what a command has to say."""

import re
import shutil
import sys
import textwrap
from typing import TextIO

from samedeal_client.terminal.text import qr_codes
from samedeal_client.terminal.text.charset import Charset

# A table's row, and a command to copy, each have to stay on one line.
_UNBREAKABLE = re.compile(r"  |: samedeal ")


def say(*lines: str, charset: Charset | None = None) -> None:
    for line in map((charset or Charset.detect()).clean, lines):
        print(wrapped(line, sys.stdout))


def wrapped(line: str, stream: TextIO) -> str:
    """On a terminal, a long sentence breaks between words."""
    width = shutil.get_terminal_size().columns
    if len(line) <= width or not stream.isatty() or _UNBREAKABLE.search(line):
        return line
    return textwrap.fill(line, width, break_on_hyphens=False, break_long_words=False)


def say_with_qr_code(link: str | None, *lines: str) -> None:
    """The link's code comes first, on a terminal that has room for it, the lines and a prompt."""
    width, height = shutil.get_terminal_size()
    free = height - 1 - sum(1 + len(line) // (width + 1) for line in lines)
    if link and sys.stdout.isatty():
        from rich.console import Console  # Most commands do not need it.

        for row in qr_codes.lines(link, Charset.detect(), width, free):
            Console().out(row, style=qr_codes.STYLE)
    say(*lines)
