"""Prints what a command has to say."""

import re
import shutil
import sys
import textwrap

from samedeal_client.terminal.text.charset import Charset

# A table's row, a link and a command to copy each have to stay on one line.
_UNBREAKABLE = re.compile(r"  |://|samedeal ")


def say(*lines: str, charset: Charset | None = None) -> None:
    """On a terminal, a long sentence breaks between words."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for line in map((charset or Charset.detect()).clean, lines):
        whole = len(line) <= width or _UNBREAKABLE.search(line)
        print(line if whole else textwrap.fill(line, width, break_on_hyphens=False))
