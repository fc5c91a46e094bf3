"""Shows the best public race in play, and then the next."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress

from samedeal_client import Client, Refused, Room, SamedealError, Topic
from samedeal_client.terminal.lines.console import Console
from samedeal_client.terminal.lines.line_mode import LineMode
from samedeal_client.terminal.play.full_screen import run_screen
from samedeal_client.terminal.play.room_view import Display, keep_pinging

RESULT_SHOWN_S = 6


async def show_featured(client: Client, display: Display) -> int:
    """Until the user goes. Returns the exit status."""
    pinging, console = asyncio.create_task(keep_pinging(client)), Console(display.charset)
    try:
        while True:
            room = await _next_room(client)
            if display.full_screen:
                goes_on = await _on_screen(client, room, display)
            else:
                goes_on = await _in_lines(client, room, console)
            if not goes_on:
                return 0
            await room.leave()
    finally:
        pinging.cancel()


def _featured(client: Client, rooms: Topic) -> str | None:
    """Its code, unless this client is in that room already."""
    best = rooms.rooms.featured if rooms.rooms else None
    return best.room if best and all(room.code != best.room for room in client.rooms) else None


async def _next_room(client: Client) -> Room:
    told = False
    with closing(await client.listen("rooms")) as rooms:
        while True:
            if code := _featured(client, rooms):
                try:
                    return await client.watch(code)
                except Refused as refusal:
                    if refusal.code != "not_found":  # Otherwise it has only just closed.
                        raise
            if not told:
                print("No public race is in play. Waiting for one: Ctrl+C stops.", flush=True)
            told = True
            await rooms.changed()


async def _until_time_to_move_on(client: Client, room: Room, busy: Callable[[], object]) -> None:
    """A result stays until there is another race to show, which may be its own rematch."""

    def idle() -> bool:
        return room.state.phase in ("lobby", "finished")

    while not room.gone:
        await client.until(lambda: idle() or room.gone)
        await asyncio.sleep(RESULT_SHOWN_S)
        with closing(await client.listen("rooms")) as rooms:
            await client.until(lambda: not idle() or room.gone or _featured(client, rooms))
            if idle() and not busy():
                return


async def _on_screen(client: Client, room: Room, display: Display) -> bool:
    """Returns whether to go on to another race."""
    # Textual takes a while to import, and the other commands do not need it.
    from samedeal_client.terminal.screen.app import RaceApp

    app = RaceApp(client, room, display.charset, auto_home=False)
    controls = app.controls

    async def move_on() -> None:
        with suppress(SamedealError):  # The app reports it.
            await _until_time_to_move_on(
                client, room, lambda: controls.chat.open or controls.review
            )
            app.exit(False)

    moving_on = asyncio.create_task(move_on())
    try:
        return await run_screen(app) is False
    finally:
        moving_on.cancel()


async def _in_lines(client: Client, room: Room, console: Console) -> bool:
    lines = LineMode(client, room, console, auto_home=False, links=True)

    async def move_on() -> None:
        with suppress(SamedealError):
            await _until_time_to_move_on(client, room, lambda: False)
            await room.leave()

    moving_on = asyncio.create_task(move_on())
    try:
        await lines.run()
    finally:
        moving_on.cancel()
    # With nobody to type `quit`, the lines end with each race.
    return not console.unread and bool(room.gone or not console.typing)
