"""axe-core finds nothing on any screen."""

import pytest
from playwright.async_api import expect

from samedeal_protocol.lessons import lessons
from samedeal_server.storage.moderation.moderation import Moderation
from tests.support.accessibility import accessibility_faults
from tests.support.clubs import found_club, hold_evening
from tests.support.contestants import beat, play_daily
from tests.support.parties import NAMES, open_room, players
from tests.support.tournaments import organise
from tests.support.visitor import DESKTOP, IN_BROWSER, PHONE, returning
from tests.support.wires import begin_race

pytestmark = IN_BROWSER


async def faults_on(visitor, screens):
    """`screens` has, for each address, a text that shows once the screen is drawn."""
    faults = []
    for path, text in screens.items():
        await visitor.go("healthz")  # Nothing of the last screen can then be taken for this one.
        await visitor.go(path)
        await expect(visitor.page.locator("main")).to_contain_text(text)
        faults += [f"{path}: {fault}" for fault in await accessibility_faults(visitor.page)]
    return faults


async def assert_none_on(visitor, screens):
    faults = await faults_on(visitor, screens)
    assert not faults, "\n".join(faults)


async def test_the_screens_that_a_newcomer_sees(visit, still_server):
    _, invite = await found_club(await still_server.wire("Ada"))
    screens = {
        "#/": "Today’s challenge",
        "#/new": "Seats",
        "#/rules": "Controls",
        "#/lessons": "Par",
        "#/live": "Nobody is racing",
        "#/account": "name",
        f"#/join/{invite}": "name",
        "#/nothing": "no such page",
    }
    await assert_none_on(await visit(still_server), screens)


async def test_the_screens_of_results(visit, still_server):
    ada, bob = await players(still_server, 2)
    await play_daily(still_server, ada, 1)
    race = (await beat(still_server, ada, bob))["race"]
    await Moderation(still_server.store.db, still_server.clock.wall_ms).appoint(
        ada.id, moderator=True
    )
    screens = {
        "#/daily": "Ada",
        "#/leaders/chateau": "Ada",
        "#/player/Bob": "Bob",
        "#/account": "Devices",
        "#/moderation": "Moderation",
        f"#/replay/{race}": "Bob",
        f"#/review/{race}": "Ada",
        "#/quick/chateau": "Looking",
    }
    await assert_none_on(await visit(still_server, saved=returning(ada)), screens)


async def test_the_screens_of_tournaments_and_clubs(visit, still_server):
    ada, bob = await players(still_server, 2)
    club, _ = await found_club(ada, bob)
    held = await hold_evening(still_server, club, {ada: 2, bob: 1})
    coming = await organise(ada, "anytime", ada, bob)
    screens = {
        "#/tournaments": "Club night",
        "#/new-tournament": "Name",
        f"#/t/{held}": "Bob",
        f"#/t/{coming}": "Bob",
        f"#/c/{club}": "Bob",
        f"#/new-schedule/{club}": "zone",
    }
    await assert_none_on(await visit(still_server, saved=returning(ada)), screens)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_the_screens_with_cards(visit, still_server, screen):
    ada, bob, cy, dee = await players(still_server, 4)
    lobby = await open_room(ada, bob)
    ended, race = await begin_race(ada, bob)
    for wire in (ada, bob):
        await wire.ok("done", race=race)
    watched, _ = await begin_race(cy, dee, game="chateau")
    visitor = await visit(still_server, saved=returning(ada), screen=screen)
    screens = {
        f"#/r/{lobby}": "Bob",
        f"#/r/{ended}": "Bob",
        f"#/watch/{watched}": NAMES[2],
        f"#/desk/{watched}": NAMES[2],
        f"#/overlay/{watched}": NAMES[2],
        f"#/lessons/{lessons()[0].id}": lessons()[0].title,
    }
    faults = await faults_on(visitor, screens)
    racing, _ = await begin_race(ada, bob)
    faults += await faults_on(visitor, {f"#/r/{racing}": "Bob"})
    assert not faults, "\n".join(faults)
