"""Clubs in a real browser."""

import re
from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.clocks import HandClock
from tests.support.clubs import found_club, hold_evening
from tests.support.contestants import Sitting, cards_on, finish, in_time, play_daily
from tests.support.layout import assert_fits
from tests.support.long_names import LONG_NAMES
from tests.support.parties import players
from tests.support.tabs import comes_into_view
from tests.support.tournaments import organise
from tests.support.visitor import IN_BROWSER, PHONE, returning

pytestmark = IN_BROWSER

CLUB_NAME = '<b>"Aces"</b> & eights'


def panel(visitor, name):
    return visitor.page.get_by_role("region", name=name, exact=True)


async def play_evening(server, club, officer, scores):
    """A tournament of one deal, in which each of these wires reaches its score."""
    server.clock.advance(60)  # Evenings are in the order of their ends.
    options = {"format": "anytime", "deals": 1, "seats": len(scores), "countdown_s": 0}
    made = await officer.ok("create_tournament", name="Cup", game="chateau", club=club, **options)
    code = made["tournament"]
    await officer.ok("follow", tournament=code)
    while not (await officer.ok("tournament", tournament=code))["deals"][0]["commitment"]:
        await in_time(server, officer, "tournament")
    for wire, score in scores.items():
        await wire.ok("enter", tournament=code)
        seat = await wire.ok("next_deal", tournament=code)
        race = (await wire.event("room", room=seat["room"], phase="racing"))["race"]
        board = await wire.event("board", race=race)
        await finish(wire, Sitting(seat["room"], race, cards_on(board)), score)


async def test_an_officer_runs_a_club_and_a_member_elsewhere_joins_and_enters(visit, still_server):
    server, wire = still_server, await still_server.wire("Ada")
    ada = await visit(server, saved=returning(wire), timezone_id="Europe/Berlin")
    await ada.click("Start a club")
    await ada.page.get_by_label("Name", exact=True).fill(CLUB_NAME)
    await ada.confirm("Create the club")
    await ada.sees("No event is planned")
    await ada.click("Add a weekly event")
    await expect(ada.page.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    await ada.click("Add the weekly event")
    await expect(panel(ada, "Next event")).to_contain_text(re.compile("5 March 2026.*19:30"))
    invite = await ada.page.get_by_label("Invite link").input_value()

    path = invite.removeprefix(ada.home)
    bob = await visit(server, path, screen=PHONE, timezone_id="America/Chicago")
    await bob.sees(f"You are invited to {CLUB_NAME}")
    await bob.give_name(LONG_NAMES[0])
    await expect(bob.page).to_have_title(f"{CLUB_NAME} · samedeal")
    await expect(panel(bob, "Next event")).to_contain_text(re.compile("5 March 2026.*12:30"))
    await expect(panel(bob, "Officers’ controls")).to_be_hidden()
    await bob.click("Enter")
    await bob.sees("You are in")
    await bob.click("Open its page")
    await bob.click(f"‹ {CLUB_NAME}")
    await bob.sees("Coming up")
    await bob.click("Add to calendar")
    await assert_accessible(bob.page)
    feed = await bob.page.get_by_role("textbox", name="Calendar address").input_value()
    assert b"Club night" in (await server.get("/" + feed.removeprefix(bob.home)))[2]

    await ada.click("Skip 2026-03-12")
    await ada.click("Put back 2026-03-12")
    await ada.sees("2 of 2 online")
    await ada.click("Skip 2026-03-05")
    await ada.sees("You can put it back until its time")
    await assert_accessible(ada.page)
    await ada.confirm("Skip it")
    await expect(panel(ada, "Next event")).to_contain_text("12 March 2026")
    await assert_fits(ada.page)
    await ada.click("Put back 2026-03-05")
    await expect(panel(ada, "Next event")).to_contain_text("5 March 2026")
    await ada.click("End the schedule")
    await ada.confirm("End it")
    await ada.click("Hold a tournament")
    await ada.click("Create the tournament")
    await ada.click(f"‹ {CLUB_NAME}")
    await expect(panel(ada, "Next event")).to_contain_text("Not started yet")

    await ada.click(f"Manage {LONG_NAMES[0]}")
    await ada.click("Make an officer")
    await expect(panel(ada, "Members").get_by_text("Officer")).to_have_count(2)
    await ada.click(f"Manage {LONG_NAMES[0]}")
    await ada.click("Remove")
    await ada.confirm("Remove them")
    await expect(ada.page.get_by_label("Invite link")).not_to_have_value(invite)
    await comes_into_view(bob)
    await bob.sees("ask an officer for an invite")
    await bob.go(path)
    await bob.sees("That invite is wrong, or has been replaced")
    second = await ada.page.get_by_label("Invite link").input_value()
    await ada.click("Replace the invite")
    await ada.confirm("Replace")
    await expect(ada.page.get_by_label("Invite link")).not_to_have_value(second)
    await bob.go("#/")
    await bob.click("Join a club")
    third = await ada.page.get_by_label("Invite link").input_value()
    await bob.page.get_by_label("Invite link or code").fill(third)
    await bob.confirm("Join")
    await bob.sees("2 of 2 online")


async def test_the_season_and_the_daily_count_members_and_an_old_season_stays(visit, start_server):
    server = await start_server(clock=HandClock())
    ada, bob, cy, outsider = [await server.wire(name) for name in ("Ada", "Bob", "Cy", "Out")]
    made = await ada.ok("create_club", name="Thursday Patience Club")
    club = made["club"]
    for wire in (bob, cy):
        await wire.ok("join_club", invite=made["invite"])
    await play_evening(server, club, ada, {ada: 3, bob: 2, cy: 1})
    await play_evening(server, club, ada, {ada: 1, bob: 3, cy: 2})
    for wire, score in {outsider: 9, bob: 5, ada: 2}.items():
        await play_daily(server, wire, score)

    visitor = await visit(server, f"c/{club}", saved=returning(ada))
    rows = panel(visitor, "Season").locator("tbody tr")
    await expect(rows).to_have_text(["1Bob2170", "2Ada you2120", "3Cy270"])
    await expect(visitor.page.locator(".chart .series-0").first).to_have_attribute(
        "d", re.compile(r"^M0 100L50 64\.7\d*L100 0$")
    )
    daily = panel(visitor, "Today’s daily")
    await expect(daily.locator("td.wide")).to_have_text(["Bob", "Ada you"])
    await visitor.sees("2nd of 2")
    await expect(panel(visitor, "Past evenings").get_by_text("Won by")).to_have_count(2)
    await assert_fits(visitor.page)

    await visitor.click("Settings")
    await assert_accessible(visitor.page)
    await visitor.page.get_by_label("Name", exact=True).fill("Aces")
    await visitor.page.get_by_label("How many").fill("1")
    await visitor.confirm("Save")
    best_one = ["1Ada you2110", "1Bob2110", "3Cy260"]
    await expect(rows).to_have_text(best_one)
    await visitor.click("New season")
    await visitor.confirm("Start it")
    await expect(rows).to_have_count(0)
    await visitor.page.get_by_role("combobox", name="Season").select_option("1")
    await expect(rows).to_have_text(best_one)

    await visitor.go("#/")
    await visitor.click("Open: Aces")
    await visitor.click("Leave the club")
    await visitor.confirm("Leave")
    await visitor.sees("A club has a weekly event")
    assert (await ada.ok("clubs"))["clubs"] == []


@pytest.mark.usefixtures("quick_deals")
async def test_each_season_lists_its_own_evenings_and_its_table_fits_a_phone(visit, still_server):
    ada, bob, cy = [await still_server.wire(name) for name in LONG_NAMES[:3]]
    club, _ = await found_club(ada, bob, cy)
    await hold_evening(still_server, club, {ada: 3, bob: 2, cy: 1})
    await hold_evening(still_server, club, {ada: 2, bob: 1})  # Two people earn no points.
    await ada.ok("new_season", club=club)
    small = {**PHONE, "viewport": {"width": 360, "height": 640}}
    visitor = await visit(still_server, f"c/{club}", saved=returning(bob), screen=small)
    past = panel(visitor, "Past evenings")
    await expect(past).to_contain_text("None has been played")

    await visitor.page.get_by_role("combobox", name="Season").select_option("1")
    await expect(past.get_by_role("listitem")).to_have_count(2)
    last_column = panel(visitor, "Season").get_by_role("columnheader", name="Points")
    await last_column.evaluate("(cell) => scrollBy(0, cell.getBoundingClientRect().top - 200)")
    await expect(last_column).to_be_in_viewport(ratio=1)
    await assert_fits(visitor.page)


async def test_a_full_event_offers_no_entry_until_a_seat_is_free(visit, still_server):
    ada, bob, cy = await players(still_server, 3)
    club, _ = await found_club(ada, bob, cy)
    code = await organise(ada, "rounds", ada, bob, club=club, seats=2)
    visitor = await visit(still_server, f"c/{club}", saved=returning(cy))
    await visitor.sees("Open its page")
    await expect(visitor.control("Enter")).to_have_count(0)

    await bob.ok("withdraw", tournament=code)
    await comes_into_view(visitor)
    await visitor.click("Enter")
    await visitor.sees("You are in")


async def test_the_zone_menu_has_the_names_that_zones_have_today(visit, still_server):
    ada = await still_server.wire("Ada")
    club, _ = await found_club(ada)
    path = f"#/new-schedule/{club}"
    visitor = await visit(still_server, path, saved=returning(ada), timezone_id="Asia/Calcutta")
    menu = visitor.page.get_by_label("Time zone")
    await expect(menu).to_have_value("Asia/Kolkata")

    offered = set(await menu.evaluate("(menu) => [...menu.options].map(({ value }) => value)"))
    table = (files("tzdata") / "zoneinfo/zone.tab").read_text(encoding="utf-8").splitlines()
    current = {line.split("\t")[2] for line in table if not line.startswith("#")}
    assert "Europe/Kyiv" in offered
    assert offered - current == {"UTC"}
