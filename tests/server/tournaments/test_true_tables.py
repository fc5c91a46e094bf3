"""Whoever did not play, or may not, has no result and holds nobody up."""

import pytest

from tests.support.clubs import found_club, hold_evening, season_of
from tests.support.contestants import finish, in_time
from tests.support.parties import code_of, column, players, restart
from tests.support.server_command import operate
from tests.support.tournaments import (
    begin_alone,
    organise,
    play_alone,
    play_round,
    table_of,
    take_seat,
    view_in_time,
    view_of,
)
from tests.support.wires import play

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.across_nodes
async def test_members_who_never_connect_get_no_result_and_no_season_points(still_server):
    ada, bob, cy = await players(still_server, 3)
    absent = [await still_server.wire(name) for name in ("Eve", "Flo", "Gus")]
    club, _ = await found_club(ada, bob, cy, *absent)
    code = await organise(ada, "rounds", ada, bob, cy, *absent, deals=1, club=club)
    for wire in absent:
        await wire.socket.close()
    await ada.ok("start_round", tournament=code)
    await play_round(still_server, code, 1, {ada: 1, bob: 0, cy: 0})
    rows = (await view_in_time(still_server, ada, code, phase="finished"))["rows"]
    assert column(rows[3:], "rank", "results") == [(None, [None])] * 3
    assert await season_of(ada, club) == [("Ada", 1, 110, 1), ("Bob", 2, 35, 1), ("Cy", 2, 35, 1)]


async def test_a_deal_that_is_opened_alone_and_never_touched_was_not_played(still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "anytime", ada, bob, deals=1, seats=2, limit_s=10)
    await begin_alone(bob, code)
    await play_alone(ada, code, 0)
    await view_in_time(still_server, ada, code, phase="finished")
    assert await table_of(ada, code) == [("Ada", 1, 0), ("Bob", None, 0)]


@pytest.mark.across_nodes
async def test_a_disqualified_leader_is_told_stops_and_leads_no_standings(still_server):
    ada, bob, cy = await players(still_server, 3)
    code = await organise(cy, "rounds", ada, bob, deals=1)
    await cy.ok("start_round", tournament=code)
    seat = await take_seat(still_server, ada, code, 1)
    await play(ada, seat.race, seat.line(3))
    await cy.ok("disqualify", tournament=code, player="Ada", reason="A solver")
    assert (await ada.event("gone"))["message"].endswith("Club night: A solver")
    next_move = {"race": seat.race, "seq": len(seat.line(3)) + 1, "move": "undo"}
    assert await code_of(ada, "move", **next_move) == "not_playing"
    assert await code_of(ada, "next_deal", tournament=code) == "forbidden"
    await finish(bob, seat, 1)
    assert column((await bob.event("result"))["standings"], "name") == ["Bob", "Ada"]
    assert (await view_of(cy, code))["phase"] == "finished"


async def test_a_ban_while_the_server_is_down_ends_the_seat_when_it_is_back(still_server):
    ada, bob, cy = await players(still_server, 3)
    code = await organise(cy, "rounds", ada, bob, deals=1)
    await cy.ok("start_round", tournament=code)
    seat = await take_seat(still_server, bob, code, 1)
    await play(ada, seat.race, seat.line(3))
    await finish(bob, seat, 1)
    await still_server.stop()
    await operate(still_server, "ban", "Ada")
    await still_server.start()
    (bob,) = await restart(still_server, bob)
    began_ms = still_server.clock.steady_ms
    await view_in_time(still_server, bob, code, phase="finished")
    assert still_server.clock.steady_ms - began_ms < 30_000
    assert await table_of(bob, code) == [("Bob", 1, 0), ("Banned player", None, 0)]


async def test_an_entrant_who_says_bot_is_disqualified_unless_bots_are_allowed(still_server):
    ada, bob = await players(still_server, 2)
    codes = [
        await organise(ada, "anytime", ada, bob, allow_bots=allowed) for allowed in (False, True)
    ]
    for code in codes:
        await play_alone(bob, code, 2)
        await play_alone(ada, code, 1)
    await bob.ok("hello", token=bob.token, bot=True)
    assert [(await table_of(ada, code))[0][0] for code in codes] == ["Ada", "Bob"]
    log = column((await view_of(ada, codes[0]))["log"], "message")
    assert log == ["Bob became a bot, and is disqualified"]


async def test_every_correction_from_outside_is_in_the_log(still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "anytime", bob, deals=1)
    race = (await play_alone(bob, code, 1)).race
    for words in (("void", race), ("unvoid", race), ("ban", "Bob"), ("unban", "Bob")):
        await operate(still_server, *words)
    assert column((await view_of(ada, code))["log"], "action", "message") == [
        ("void", "A moderator voided the result of Bob on deal 1"),
        ("unvoid", "A moderator restored the result of Bob on deal 1"),
        ("ban", "An entrant was banned from the server, and counts as disqualified"),
        ("unban", "The ban of Bob was lifted"),
    ]


async def test_the_club_names_the_winner_that_its_tournament_names(still_server):
    ada, bob, cy = await players(still_server, 3)
    club, _ = await found_club(ada, bob, cy)
    code = await organise(ada, "rounds", ada, bob, cy, deals=1, club=club, bots=["hard"])
    await ada.ok("start_round", tournament=code)
    await play_round(still_server, code, 1, {ada: 2, bob: 1, cy: 0})
    rows = (await view_in_time(still_server, ada, code, phase="finished"))["rows"]
    (evening,) = (await ada.ok("club", club=club))["season"]["tournaments"]
    assert evening["winners"] == [rows[0]["name"]] == ["House Hard"]
    assert (await season_of(ada, club))[0] == ("Ada", 1, 110, 1)


async def test_a_moderator_who_is_appointed_later_can_close_a_banned_organisers(still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds", bob)
    await operate(still_server, "ban", "Ada")
    assert await code_of(bob, "close_tournament", tournament=code) == "forbidden"
    await operate(still_server, "moderator", "Bob")
    await bob.ok("edit_tournament", tournament=code, name="Withdrawn")
    await bob.ok("close_tournament", tournament=code)
    assert (await view_of(bob, code))["called_off"]
    assert "It was called off." in (await still_server.get(f"/t/{code}"))[2].decode()


@pytest.mark.across_nodes
async def test_a_clubs_evening_is_unlisted_and_its_chat_is_the_members(still_server):
    ada, bob, stranger = await players(still_server, 3)
    club, _ = await found_club(ada, bob)
    code = await hold_evening(still_server, club, {ada: 1, bob: 0})
    coming = await organise(ada, "rounds", club=club)
    public = await organise(ada, "rounds", club=club, private=False)
    assert column((await stranger.ok("tournaments"))["tournaments"], "tournament") == [public]
    onlookers = (stranger, await still_server.wire())
    for each in (code, coming, public):
        await ada.ok("say", tournament=each, text="Before")
        for wire in (*onlookers, bob):
            await wire.ok("follow", tournament=each)
        assert await code_of(stranger, "say", tournament=each, text="Hello") == "forbidden"
        await bob.ok("say", tournament=each, text="After")
        await in_time(still_server, ada, "said", tournament=each, text="After")
    for wire in onlookers:
        assert "said" not in column(await wire.drain(), "type")
