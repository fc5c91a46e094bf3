"""Reads and drives a full screen that Textual runs without a terminal."""

from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from samedeal_client.terminal.screen.app import RaceApp
from samedeal_client.terminal.screen.drawing.table import PILE_KEYS
from samedeal_client.terminal.screen.tournaments.tournament_app import TournamentApp
from samedeal_client.terminal.screen.tournaments.tournament_controls import TournamentControls
from samedeal_client.terminal.text.charset import Charset


class Screen:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def burst(self, keys):
        """All in the app's queue before it handles the first, as from a fast typist."""
        for key in keys:
            self.press_at(key, 0)

    def press_at(self, key, seconds):
        event = events.Key(key, key if len(key) == 1 else None)
        event.time = seconds
        self.app.post_message(event)

    async def text(self):
        """What Textual has laid out for the terminal."""
        await self.pilot.pause()
        widget = self.app.widget
        return "\n".join(strip.text for strip in widget.render_lines(widget.size.region))

    async def shows(self, wanted):
        """Wait for it. If it never comes, the suite's timeout fails the test."""
        while wanted not in (text := await self.text()):
            pass
        return text

    async def spot(self, wanted):
        lines = (await self.shows(wanted)).splitlines()
        y = next(y for y, line in enumerate(lines) if wanted in line)
        return cell_len(lines[y].partition(wanted)[0]), y

    async def click(self, wanted):
        await self.pilot.click(offset=await self.spot(wanted))


def keys_for(moves):
    places = [place for move in moves for place in move.split("-")]
    return "".join(PILE_KEYS[int(p) - 1] if p.isdigit() else p[0] for p in places)


@asynccontextmanager
async def screen_of(client, room, *, auto_home=False, ascii=False):
    app = RaceApp(client, room, Charset(ascii), auto_home=auto_home)
    async with app.run_test(size=(80, 24)) as pilot:
        yield Screen(app, pilot)


@asynccontextmanager
async def table_of(client, tournament):
    await tournament.follow()
    controls = TournamentControls(client, tournament, auto_home=False)
    app = TournamentApp(controls, Charset(False))
    async with app.run_test(size=(80, 24)) as pilot:
        yield Screen(app, pilot)
