"""Shows a room on the full screen or in lines, and leaves it when the user has finished."""

import asyncio
import os
import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass

from samedeal_client import Client, Room, SamedealError
from samedeal_client.terminal.lines.line_mode import LineMode
from samedeal_client.terminal.text import wording
from samedeal_client.terminal.text.charset import Charset

_LEAVE_TIMEOUT_S = 2


@dataclass(frozen=True)
class Display:
    charset: Charset
    plain: bool
    auto_home: bool | None = None  # None: on for the full screen, off for lines.
    private: bool = False  # The server stops when the user leaves, so links to it are not shown.

    @property
    def full_screen(self) -> bool:
        terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        return terminal and not self.plain and os.environ.get("TERM") not in ("dumb", "unknown")


async def show_room(client: Client, room: Room, display: Display) -> int:
    """Play or watch until the user goes. Returns the exit status."""
    leaving, status = False, 0
    try:
        state = room.state
        house = sum(player.id.startswith("house-") for player in state.players)
        if room.me and state.seats == 1 + house and state.phase == "lobby":
            await room.ready()  # There is nobody to wait for.
        if display.full_screen:
            leaving = await _on_screen(client, room, display)
        else:
            auto_home, links = bool(display.auto_home), not display.private
            lines = LineMode(client, room, display.charset, auto_home=auto_home, links=links)
            await lines.run()
            leaving, status = True, 1 if lines.refusals else 0
        if room.gone and not (room.race and room.race.over and room.me is None):
            raise SamedealError(room.gone)
    finally:
        leaving = display.private or (leaving and not room.state.daily)
        await _leave_or_keep_seat(client, room, leaving, display.charset)
        if display.full_screen and (leaving or (room.race and room.race.over)):
            _sum_up(client, room, display)
    if room.state.daily and room.me and room.race and room.race.over:
        dailies = await client.dailies(room.state.daily)
        share = next((each.share for each in dailies.games if each.game == room.state.game), None)
        print("", *map(display.charset.clean, (share or "").splitlines()), sep="\n")
    return status


async def _on_screen(client: Client, room: Room, display: Display) -> bool:
    # Textual takes a while to import, and the other commands do not need it.
    from samedeal_client.terminal.screen.app import RaceApp

    app = RaceApp(client, room, display.charset, auto_home=display.auto_home is not False)
    app.controls.links = not display.private
    leaving = await app.run_async()
    if app.failure:
        raise app.failure
    if app.return_code:
        raise SamedealError("The screen failed: try --plain")
    return bool(leaving)


def _sum_up(client: Client, room: Room, display: Display) -> None:
    """The full screen vanishes on exit, so this leaves the outcome in the terminal."""
    race, charset = room.race, display.charset
    if race is None or not race.begun:
        return
    headline = wording.verdict(race) if race.over else "The race goes on without you"
    print(charset.clean(f"{headline}."), *wording.standings_table(room, race, charset), sep="\n")
    for line in wording.aftermath(client, room, race, links=not display.private):
        print(charset.clean(line))


async def _leave_or_keep_seat(client: Client, room: Room, leaving: bool, charset: Charset) -> None:
    """An interrupt or a failure keeps a seat that is in play, as a dropped connection would."""
    if room.gone or room.me is None:
        return
    race = room.race
    if not leaving and race and not race.over and (race.playing or not race.begun):
        back = f"samedeal join {wording.invitation(room)} --name {shlex.quote(room.me.name)}"
        if room.state.daily:
            flags = f"{wording.server_flag(client.address)} --name {shlex.quote(room.me.name)}"
            back = f"samedeal daily {room.state.game}{flags}"
        if charset.clean(back) != back:  # This terminal cannot show the name.
            back = f"{back.partition(' --name')[0]}, under the same name"
        print(f"The clock is running. Return with:\n  {back}", file=sys.stderr)
    elif client.connected:
        with suppress(SamedealError, TimeoutError):
            await asyncio.wait_for(room.leave(), _LEAVE_TIMEOUT_S)
