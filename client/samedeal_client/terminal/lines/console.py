"""The input and output that every line mode shares."""

import asyncio
import sys
from collections.abc import Awaitable, Iterable

from samedeal_client.terminal.lines import stdin
from samedeal_client.terminal.moves.layouts import latin
from samedeal_client.terminal.text.charset import Charset


class Console:
    """One lasts for a whole command, so that a tournament and its rooms read the same lines."""

    def __init__(self, charset: Charset) -> None:
        self.charset = charset
        self.typing = sys.stdin is not None and sys.stdin.isatty()  # Otherwise it is a script.
        self.typed = stdin.SharedLines()
        self.unread = False  # Whatever read our output has gone.
        self.exit_status = 0

    def say(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                print(self.charset.clean(line), flush=True)
        except BrokenPipeError:
            self.unread = True

    def complain(self, problem: object) -> None:
        """A person can try again, so only a script's mistake makes the command fail."""
        if not self.typing:
            self.exit_status = 1
        print(self.charset.clean(f"{problem}."), file=sys.stderr, flush=True)

    async def agrees(self, question: str) -> bool:
        """A script is not asked."""
        if not self.typing:
            return True
        self.say([f"{question} [y/N]"])
        return command_in(await anext(self.typed, ""))[0] in ("y", "yes")

    def ignores(self, line: str) -> bool:
        """Whether it is a comment, or a script's empty line."""
        return line.strip().startswith("#") or not (self.typing or line.strip())


def command_in(line: str) -> tuple[str, str]:
    """The first word, as the commands are spelt, and the rest as it was typed."""
    word, _, rest = line.strip().partition(" ")
    return latin(word.lower()).removeprefix("/"), rest.strip()


def quits(line: str) -> bool:
    command, rest = command_in(line)
    return command in ("q", "quit", "exit", "leave") and not rest  # `q h` is the queen of hearts.


async def first_of(*waits: Awaitable[object]) -> None:
    """Wait until one of these ends, raise what it raised, and cancel the others."""
    tasks = list(map(asyncio.ensure_future, waits))
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
