"""Calls a player who is in another window, when a match or a round begins."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from samedeal_client import Client, Room

_BELL = "\a"
# These put the terminal's own title aside and set another, and bring the first one back.
_SET_TITLE = "\x1b[22;0t\x1b]0;{} - samedeal\x1b\\"
_RESTORE_TITLE = "\x1b[23;0t"


@contextmanager
def announcing_starts(client: Client, *, bell: bool) -> Iterator[None]:
    """Meanwhile, ring at each start, and say so in the terminal's title until that race ends."""
    terminal, titled = sys.stdout, os.environ.get("TERM") not in ("dumb", "unknown", "linux")
    called: dict[str | None, str] = {}

    def tell(begun: dict[str | None, str]) -> None:
        nonlocal called
        if begun != called and terminal.isatty():
            if titled and called:
                terminal.write(_RESTORE_TITLE)
            if titled and begun:
                terminal.write(_SET_TITLE.format([*begun.values()][-1]))
            if bell and begun.keys() - called.keys():
                terminal.write(_BELL)
            terminal.flush()
        called = begun

    def look() -> None:
        tell({room.state.race: news for room in client.rooms if (news := _news(room))})

    stop = client.on_change(look)
    try:
        look()
        yield
    finally:
        stop()
        tell({})


def _news(room: Room) -> str | None:
    """A game that the player began alone, or against house bots, needs no call."""
    state = room.state
    if not room.me or state.phase not in ("countdown", "racing"):
        return None
    if state.idle_limit_s:
        return f"Round {state.deal_number} has begun"
    others = any(p != room.me and not p.id.startswith("house-") for p in state.players)
    return "Your match has begun" if others else None
