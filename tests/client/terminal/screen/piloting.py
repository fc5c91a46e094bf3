"""Reads and drives a full screen that Textual runs without a terminal."""

from rich.cells import cell_len
from textual import events

from samedeal_client.terminal.screen.table import PILE_KEYS


class Screen:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def burst(self, keys):
        """All in the app's queue before it handles the first, as from a fast typist."""
        for key in keys:
            self.press_at(key, 0)

    def press_at(self, key, seconds):
        event = events.Key(key, key)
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
