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
