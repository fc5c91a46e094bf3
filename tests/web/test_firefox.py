"""A short race in Firefox. Playwright drives only its own build of it, so this uses Marionette."""

import asyncio
import json
import warnings
from contextlib import contextmanager

import pytest

from tests.support.lines import DEAD_END
from tests.support.programs import Program, find
from tests.support.visitor import IN_BROWSER

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # It imports telnetlib.
    from marionette_driver import By, Wait
    from marionette_driver.errors import StaleElementException
    from marionette_driver.keys import Keys
    from marionette_driver.marionette import Marionette

pytestmark = IN_BROWSER

_PREFERENCES = {
    # With no DNS and no proxy, what is left of Firefox's background traffic can reach nothing.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "extensions.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    # These save time: the test has one page, and needs no animation.
    "browser.newtabpage.enabled": False,
    "browser.startup.page": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Firefox(Program):
    def __init__(self, profile):
        super().__init__()
        self._profile = profile
        profile.mkdir()
        settings = {**_PREFERENCES, "marionette.port": self.port}
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
        (profile / "user.js").write_text("".join(lines))

    def command(self):
        flags = ["--headless", "--marionette", "--no-remote"]
        return [find("firefox-esr", "firefox-esr"), *flags, "--profile", self._profile]


@pytest.fixture
def firefox(tmp_path):
    with Firefox(tmp_path / "profile") as started:
        yield started


@contextmanager
def driving(firefox):
    driver = Marionette(port=firefox.port)
    try:
        driver.start_session()
        driver.timeout.implicit = 20
        yield driver
    finally:
        driver.cleanup()


def race_as_ada(firefox, link):
    """Plays by a drag, by clicks and by keys, and returns the headline of the result."""
    with driving(firefox) as driver:
        # A redraw can replace an element between finding it and using it.
        wait = Wait(driver, timeout=20, ignored_exceptions=StaleElementException)

        def click(label):
            path = f"//button[normalize-space()='{label}']"
            wait.until(lambda _: driver.find_element(By.XPATH, path).click() or True)

        def place(name):
            return driver.find_element(By.CSS_SELECTOR, f'[data-place="{name}"][aria-label]')

        driver.navigate(link)
        click("Take a seat")
        driver.find_element(By.CSS_SELECTOR, "dialog input").send_keys("Ada", Keys.ENTER)
        click("I’m ready")
        mouse = driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=place(6)).pointer_down()
        mouse.pointer_move(0, 0, origin=place(8)).pointer_up().perform()
        for name in (1, 8, 10, 2):
            place(name).click()
        place(1).send_keys("1-1f30")
        return wait.until(lambda _: driver.find_element(By.CSS_SELECTOR, ".result h2").text)


async def test_a_friend_in_firefox_follows_a_link_and_wins_a_short_race(firefox, server):
    bob = await server.wire("Bob")
    options = {"game": DEAD_END.game, "seed": DEAD_END.seed, "undo": False, "countdown_s": 0}
    room = (await bob.ok("create", **options))["room"]
    await bob.ok("ready", room=room)

    link = f"http://{server.address}/r/{room}"
    ada = asyncio.create_task(asyncio.to_thread(race_as_ada, firefox, link))
    while not (bob.has("board") or ada.done()):  # On a busy machine, Firefox is slow to start.
        await asyncio.sleep(0.1)
        await bob.ok("ping")
    assert not ada.done(), ada.result()
    race = (await bob.event("board", player=bob.id))["race"]
    await bob.ok("done", race=race)

    assert await ada == "You win"
    winner = (await bob.ok("record", race=race))["record"]["players"][0]
    assert [move for _, move in winner["moves"]] == DEAD_END.moves
