from dataclasses import replace

import pytest

from samedeal_server.base.limits import Limits
from tests.support.clubs import EVENING, found_club
from tests.support.contestants import board_of, play_daily
from tests.support.parties import body, code_of, column, players
from tests.support.server_command import operate
from tests.support.tournaments import organise, view_of
from tests.support.wires import begin_race

pytestmark = pytest.mark.usefixtures("quick_deals")


async def officers(wire, club):
    return [m["name"] for m in (await wire.ok("club", club=club))["members"] if m["officer"]]


@pytest.mark.across_nodes
async def test_members_join_by_link_and_see_who_is_on(still_server):
    ada, bob, cy = await players(still_server, 3)
    made = await ada.ok("create_club", name="<b>=1", key="k")
    assert body(await ada.ok("create_club", name="<b>=1", key="k")) == body(made)
    for wire in (bob, bob, cy):
        await wire.ok("join_club", invite=f" http://cards.test/join/{made['invite'].lower()}/ ")
    await begin_race(bob)
    await cy.socket.close()
    while (view := await bob.ok("club", club=made["club"]))["members"][2]["online"]:
        pass
    presence = [("Ada", True, False), ("Bob", True, True), ("Cy", False, False)]
    assert column(view["members"], "name", "online", "racing") == presence
    assert (view["name"], view["invite"]) == ("<b>=1", None)
    assert column((await bob.ok("clubs"))["clubs"], "members", "officer") == [(3, False)]


async def test_the_last_officers_role_passes_on(still_server):
    ada, bob, cy, di = await players(still_server, 4)
    club, invite = await found_club(ada, bob, cy, di)
    await ada.ok("leave_club", club=club)
    assert await officers(di, club) == ["Bob"]
    await bob.ok("delete_account", name="Bob")
    assert await officers(di, club) == ["Cy"]
    await operate(still_server, "ban", "Cy")
    assert await officers(di, club) == ["Di"]
    assert await code_of(ada, "club", club=club) == "forbidden"
    assert await code_of(ada, "join_club", invite=invite) == "not_found"
    await ada.ok("join_club", invite=(await di.ok("club", club=club))["invite"])
    assert await officers(ada, club) == ["Di"]


async def test_a_club_ends_with_its_last_member(still_server):
    ada, bob = await players(still_server, 2)
    club, invite = await found_club(ada)
    await ada.ok("schedule", club=club, **EVENING)
    (week,) = (await ada.ok("club", club=club))["tournaments"]
    await ada.ok("leave_club", club=club)
    assert await code_of(bob, "join_club", invite=invite) == "not_found"
    assert (await view_of(bob, week["tournament"]))["phase"] == "finished"


@pytest.mark.across_nodes
async def test_a_removed_member_loses_the_invite_the_calendar_and_their_entry(still_server):
    ada, bob, cy = await players(still_server, 3)
    club, invite = await found_club(ada, bob, cy)
    code = await organise(ada, "rounds", bob, club=club)
    feeds = [(await wire.ok("club", club=club))["calendar"] for wire in (bob, cy)]
    new = await ada.ok("remove_member", club=club, player="bob")
    assert await code_of(bob, "join_club", invite=invite) == "not_found"
    assert [(await still_server.get(feed))[0] for feed in feeds] == [404, 200]
    assert await code_of(bob, "enter", tournament=code) == "forbidden"
    assert column((await view_of(ada, code))["rows"], "status") == ["withdrawn"]
    await bob.ok("join_club", invite=new["invite"])
    assert (await still_server.get(feeds[0]))[0] == 404


async def test_guesses_and_sizes_are_limited(new_server):
    limits = Limits(wrong_guesses_per_10_minutes=2, members_per_club=2, schedules_per_club=1)
    async with await new_server(limits=replace(limits, clubs_per_player=1)) as server:
        ada, bob, cy = await players(server, 3)
        club, invite = await found_club(ada, bob)
        assert await code_of(cy, "join_club", invite=invite) == "room_full"
        assert await code_of(bob, "create_club", name="Another") == "rate_limited"
        await ada.ok("schedule", club=club, **EVENING)
        assert await code_of(ada, "schedule", club=club, **EVENING) == "rate_limited"
        codes = [await code_of(cy, "join_club", invite=each) for each in ("A", "B", invite)]
        assert codes == ["not_found", "not_found", "rate_limited"]


@pytest.mark.across_nodes
async def test_a_clubs_board_ranks_its_members_among_themselves(still_server):
    ada, bob, cy, di = await players(still_server, 4)
    club, _ = await found_club(ada, cy, di)
    for wire, score in ((ada, 1), (bob, 5), (cy, 3), (di, 1)):
        await play_daily(still_server, wire, score)
    for period in ("day", "week"):
        page = await board_of(ada, club=club, period=period, limit=2)
        rest = await board_of(ada, club=club, period=period, cursor=page["next"])
        assert sorted(column(page["rows"] + rest["rows"], "rank", "name")) == [
            (1, "Cy"),
            (2, "Ada"),
            (2, "Di"),
        ]
        assert (page["total"], page["mine"]["rank"]) == (3, 2)


async def test_an_invite_names_its_club_until_it_is_replaced_and_wrong_ones_are_guesses(
    new_server,
):
    async with await new_server(limits=Limits(wrong_guesses_per_10_minutes=2)) as server:
        ada, stranger = await server.wire("Ada"), await server.wire()
        club, invite = await found_club(ada)
        link = f"https://example.org/join/{invite}"
        assert (await stranger.ok("invite", invite=link))["club_name"] == "Riverside"
        operators = (await operate(server, "invite")).split()[3]
        assert (await stranger.ok("invite", invite=operators))["club_name"] is None

        await ada.ok("new_invite", club=club)
        codes = [(await stranger.ask("invite", invite=invite))["code"] for _ in range(3)]
        assert codes == ["not_found", "not_found", "rate_limited"]


@pytest.mark.parametrize(
    ("case", "offered"),
    [("open", True), ("running", True), ("withdrawn", True)]
    + [(case, False) for case in ("full", "knockout", "caster", "bot", "entered", "disqualified")],
)
async def test_a_summary_offers_entry_exactly_where_it_would_be_accepted(
    still_server, case, offered
):
    ada, bob, cy = await players(still_server, 3)
    club, _ = await found_club(ada, bob, cy)
    format, seats = "knockout" if case == "knockout" else "rounds", 2 if case == "full" else 5
    code = await organise(ada, format, ada, bob, club=club, seats=seats)
    if case in ("running", "knockout"):
        await ada.ok("start_round", tournament=code)
    if case in ("withdrawn", "entered", "disqualified"):
        await cy.ok("enter", tournament=code)
    if case == "withdrawn":
        await cy.ok("withdraw", tournament=code)
    if case == "disqualified":
        await ada.ok("disqualify", tournament=code, player=cy.id)
    if case == "caster":
        await ada.ok("appoint", tournament=code, player=cy.id, role="caster")
    if case == "bot":
        await cy.ok("hello", token=cy.token, bot=True)

    (on_page,) = (await cy.ok("club", club=club))["tournaments"]
    (in_list,) = (await cy.ok("clubs"))["clubs"]
    assert on_page["can_enter"] is in_list["next"]["can_enter"] is offered
    accepted = (await cy.ask("enter", tournament=code))["type"] == "ok"
    assert accepted == (offered or case == "entered")
