"""The wait for a quick match, before the screen opens."""

import asyncio
import sys
from contextlib import suppress

from samedeal_client import Client, Room, SamedealError
from samedeal_client.terminal.lines import stdin
from samedeal_client.terminal.text import wording
from samedeal_protocol import Game
from samedeal_protocol.messages.base import Strength

_POLL_S = 0.1


async def find_rival(client: Client, game: Game, bot: bool, strength: Strength | None) -> Room:
    """With `bot`, the offer of a house bot is taken without asking."""
    search = await client.quick(game.name)
    print(f"Waiting for a rival at {game.title}. Your rating is {search.rating}.", flush=True)
    print(*wording.explained("ratings"), sep="\n", flush=True)
    await client.until(lambda: search.room or search.bot_offer or search.ended)
    if search.ended:
        raise SamedealError(search.ended)
    if search.room is None and not bot:
        typing = bool(sys.stdin) and sys.stdin.isatty()
        how = "Press Enter to race" if typing else "With --bot you would now race"
        print(f"Nobody has come yet. {how} a house bot, unrated, or wait on.", flush=True)
        while not (typing and stdin.took_enter()):
            with suppress(TimeoutError):  # It polls, as a read would take the screen's first key.
                return await asyncio.wait_for(search.matched(), _POLL_S)
    if room := search.room or await search.cancel():
        return room
    return await client.create(game.name, bots=(strength or search.bot_offer or "medium",))
