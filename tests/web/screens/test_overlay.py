"""The overlay for streams in a real browser."""

from playwright.async_api import expect

from tests.support.lines import GERMAN_WIN
from tests.support.parties import players
from tests.support.visitor import IN_BROWSER
from tests.support.wires import begin_race, play

pytestmark = IN_BROWSER


async def test_the_overlay_is_bare_standings_on_nothing(visit, server):
    ada, bob = await players(server, 2)
    room, race = await begin_race(ada, bob, seed=GERMAN_WIN.seed)
    stream = await visit(server, f"#/overlay/{room}")
    await play(bob, race, GERMAN_WIN.moves[:3])
    await expect(stream.page.locator("body")).to_have_text("1 Bob 9 2 Ada 8", use_inner_text=True)
    await expect(stream.page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
