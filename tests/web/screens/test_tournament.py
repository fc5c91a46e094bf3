"""Challenges and tournaments in a real browser."""

import csv
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.support.clocks import HandClock
from tests.support.layout import assert_fits
from tests.support.long_names import LONG_NAMES
from tests.support.visitor import IN_BROWSER, PHONE, returning
from tests.support.wires import begin_race

pytestmark = IN_BROWSER

HOSTILE_NAME = '=1+1 <b>"x"</b>, y'


async def hold(organiser, *entrants, **options):
    """Create a tournament with no countdowns, and enter these wires. Returns its code."""
    options = {"name": HOSTILE_NAME, "game": "chateau", "countdown_s": 0, **options}
    code = (await organiser.ok("create_tournament", **options))["tournament"]
    for wire in entrants:
        await wire.ok("enter", tournament=code)
    return code


async def stop_at_once(wire, code, deal):
    """End this wire's game in a round with the score that it was dealt."""
    room = (await wire.event("round", tournament=code, deal=deal))["room"]
    await wire.ok("done", race=(await wire.event("room", room=room, phase="racing"))["race"])


async def stop(visitor):
    await visitor.dealt()
    await visitor.click("Stop")
    await visitor.confirm("Stop")


async def draw_a_winning_card(visitor):
    """In German Patience, play on until the score has risen, with the moves that a wire is told of."""


def rows(visitor):
    return visitor.page.locator(".crosstable tbody tr")
