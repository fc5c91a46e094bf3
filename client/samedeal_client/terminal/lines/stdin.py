"""Lines of standard input, without blocking the event loop."""

import asyncio
import codecs
import locale
import os
import select
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Self

_LONGEST_LINE = 1000


async def lines() -> AsyncIterator[str]:
    rest, decoder = "", None
    while chunk := await _read():
        decoder = decoder or codecs.getincrementaldecoder(_encoding(chunk))("replace")
        text = rest + decoder.decode(chunk)
        *whole, rest = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        rest = rest[:_LONGEST_LINE]
        for line in whole:
            yield line[:_LONGEST_LINE]
    if rest:
        yield rest


class SharedLines:
    """Standard input for one reader after another. A reader that is cancelled loses no line."""

    def __init__(self) -> None:
        self._source = lines()
        self._next: asyncio.Future[str | None] | None = None

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str:
        line = await self.peek()
        if line is None:
            raise StopAsyncIteration
        self._next = None
        return line

    async def peek(self) -> str | None:
        """Wait for the next line, and leave it to be read. It is None at the end of the input."""
        self._next = self._next or asyncio.ensure_future(anext(self._source, None))
        return await asyncio.shield(self._next)

    def skip(self) -> None:
        """Drop the line that `peek` has returned."""
        self._next = None


def took_enter() -> bool:
    """Whether Enter has been pressed at the terminal. It never waits."""
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit() and msvcrt.getwch() == "\r"
    return bool(select.select([0], [], [], 0)[0] and os.read(0, _LONGEST_LINE))


def _encoding(start: bytes) -> str:
    """Windows editors and shells mark what they save."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else locale.getpreferredencoding()


async def _read() -> bytes:
    # A daemon thread of its own, since a read from a terminal cannot be cancelled, and the
    # loop's executor would wait for it at exit.
    loop = asyncio.get_running_loop()
    result: asyncio.Future[bytes] = loop.create_future()

    def read() -> None:
        try:
            chunk = os.read(0, 65536)
        except OSError:
            chunk = b""
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(lambda: None if result.done() else result.set_result(chunk))

    threading.Thread(target=read, daemon=True).start()
    return await result
