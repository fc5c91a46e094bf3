"""What happens to one member takes nothing from the others, and is never done unseen."""

import pytest

from tests.support.clubs import EVENING, found_club, hold_evening, season_of
from tests.support.parties import column, players
from tests.support.server_command import operate
from tests.support.tournaments import organise, view_of

pytestmark = [pytest.mark.usefixtures("quick_deals"), pytest.mark.across_nodes]


async def titles_of(wire, club):
    page = await wire.ok("club", club=club)
    return sorted(column(page["schedules"] + page["tournaments"], "name"))


async def test_a_loser_who_becomes_a_bot_takes_no_points_from_the_others(still_server):
    ada, bob, cy = await players(still_server, 3)
    club, _ = await found_club(ada, bob, cy)
    code = await hold_evening(still_server, club, {ada: 2, bob: 1, cy: 0})
    assert len(await season_of(ada, club)) == 3
    await cy.ok("hello", token=cy.token, bot=True)
    assert await season_of(ada, club) == [("Ada", 1, 110, 1), ("Bob", 2, 60, 1)]
    last = (await view_of(ada, code))["log"][-1]
    assert last["message"] == "Cy became a bot, and has no points for the season"


async def test_an_unban_gives_back_only_that_players_titles(still_server):
    ada, bob, cy = await players(still_server, 3)
    club, _ = await found_club(ada, bob, cy)
    for wire, name in ((bob, "Bob"), (cy, "Cy")):
        await ada.ok("set_officer", club=club, player=name)
        await wire.ok("schedule", club=club, **EVENING | {"name": f"{name}'s night"})
    for words in (("ban", "Bob"), ("ban", "Cy"), ("unban", "Cy")):
        await operate(still_server, *words)
    assert await titles_of(ada, club) == ["Banned player's night"] * 2 + ["Cy's night"] * 2
    await operate(still_server, "unban", "Bob")
    assert await titles_of(ada, club) == ["Bob's night"] * 2 + ["Cy's night"] * 2


async def test_a_schedule_loses_the_name_of_a_maker_who_left_and_was_then_deleted(still_server):
    ada, zoe = await still_server.wire("Ada"), await still_server.wire("Zoë")
    club, _ = await found_club(zoe, ada)
    await zoe.ok("schedule", club=club, **EVENING | {"name": "Zoe\u0308's night"})
    await zoe.ok("leave_club", club=club)
    await zoe.ok("delete_account", name="Zoë")
    assert await titles_of(ada, club) == ["Deleted player's night"] * 2


async def test_removing_a_rival_from_the_club_is_in_the_tournaments_log(still_server):
    ada, bob = await players(still_server, 2)
    club, _ = await found_club(ada, bob)
    code = await organise(ada, "knockout", ada, bob, club=club)
    await ada.ok("remove_member", club=club, player="Bob")
    log = column((await view_of(ada, code))["log"], "message")
    assert log == ["Bob is no longer in the club, and was withdrawn"]


async def test_an_entry_in_the_moment_after_a_ban_holds_no_place(still_server, node_count):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds")
    await operate(still_server, "ban", "Bob")  # The clock stands still, so no notice is read.
    reply = await bob.ask("enter", tournament=code)
    rows = column((await view_of(ada, code))["rows"], "name", "status")
    if node_count > 1 and reply["type"] == "error":  # PostgreSQL's signal can come first.
        assert (reply["code"], rows) == ("unauthorized", [])
    else:
        assert (reply["type"], rows) == ("ok", [("Banned player", "disqualified")])
