"""A server with a past: changes to an account leave it alone, and reading it delays no play."""

import asyncio

import pytest
from msgspec.structs import replace

from samedeal_server.app.retention import amend_the_past
from samedeal_server.base.names import read_name
from samedeal_server.club_rules.season_table import SeasonTable
from samedeal_server.clubs import views
from samedeal_server.storage.engines.sqlite import Sqlite
from samedeal_server.storage.moderation.moderation import Moderation
from samedeal_server.storage.store import Store
from samedeal_server.storage.tournaments import late_news, tournament_rows, upgrade
from tests.benchmarks import big_data
from tests.benchmarks.big_data import name_of, player_id, token_of
from tests.support.clocks import HandClock
from tests.support.parties import column, players
from tests.support.servers import LocalServer
from tests.support.tournaments import organise, play_round, view_of

pytestmark = pytest.mark.usefixtures("quick_deals")

VETERAN = player_id(1)
CHANGES = {
    "rename": (0, {"player": VETERAN, "name": "Vera"}),
    "ban": (0, {"player": VETERAN}),
    "delete_account": (1, {"name": name_of(1)}),
}


@pytest.fixture
async def old_server(tmp_path):
    clock = HandClock()
    site = big_data.build(path := tmp_path / "site.db", big_data.TINY, clock.now().wall_ms)
    async with LocalServer(path, clock=clock) as server:
        server.site = site
        server.member = await server.wire(token=token_of(site.members[-1]))
        yield server


async def change_veteran(server, change):
    sender, fields = CHANGES[change]
    await (await server.wire(token=token_of(sender))).ok(change, **fields)


@pytest.mark.parametrize("change", CHANGES)
async def test_a_changed_account_makes_no_finished_tournament_new_or_due(old_server, change):
    sql = "SELECT code, version, due_ms FROM tournaments WHERE finished_ms IS NOT NULL"
    before = await old_server.store.db.read(sql)
    await change_veteran(old_server, change)
    await old_server.member.ok("club", club=old_server.site.club)
    assert await old_server.store.db.read(sql) == before


@pytest.mark.parametrize(
    ("change", "shown"),
    [("rename", "Vera"), ("ban", "Banned player"), ("delete_account", "Deleted player")],
)
async def test_a_finished_tournament_in_memory_shows_a_changed_account(old_server, change, shown):
    member, evening = old_server.member, old_server.site.evenings[0]
    await view_of(member, evening)
    await change_veteran(old_server, change)
    rows = (await view_of(member, evening))["rows"]
    assert [row["name"] for row in rows if row["player"] == VETERAN] == [shown]


async def test_the_followers_of_a_finished_tournament_are_shown_a_rename(old_server):
    member, evening = old_server.member, old_server.site.evenings[0]
    await member.ok("follow", tournament=evening)
    await change_veteran(old_server, "rename")
    assert (await member.event("tournament", tournament=evening))["view"][
        "organiser_name"
    ] == "Vera"


async def test_lists_and_seasons_follow_a_ban_before_any_table_is_read(old_server):
    member, site = old_server.member, old_server.site
    before = await member.ok("club", club=site.club)
    await change_veteran(old_server, "ban")
    listed = (await member.ok("tournaments"))["tournaments"]
    banned = await member.ok("club", club=site.club)

    assert VETERAN not in [row["player"] for row in banned["season"]["rows"]]
    own = {each["tournament"]: each["rank"] for each in listed if each["rank"]}
    assert own == {code: (await view_of(member, code))["mine"]["rank"] for code in own} != {}

    moderator = await old_server.wire(token=token_of(site.moderator))
    ban = (await moderator.ok("moderation"))["log"][0]
    await moderator.ok("undo_action", action=ban["action"])
    assert (await member.ok("club", club=site.club))["season"] == before["season"]


async def test_a_log_that_nobody_has_read_keeps_its_order(old_server):
    member, evening = old_server.member, old_server.site.evenings[0]
    row = (await view_of(member, evening, around=VETERAN))["mine"]
    moderator = await old_server.wire(token=token_of(0))
    await moderator.ok("ban", player=VETERAN)
    await moderator.ok("void", race=row["results"][0]["race"], player=VETERAN)
    await moderator.ok("undo_action", action=(await moderator.ok("moderation"))["log"][1]["action"])
    log = (await view_of(member, evening))["log"]
    assert column(log[-3:], "number", "action") == [(4, "ban"), (5, "void"), (6, "unban")]


@pytest.mark.parametrize("change", CHANGES)
async def test_the_past_reads_the_same_before_and_after_it_is_amended(tmp_path, change):
    """There is no server, so nothing is amended until the test asks for it."""
    clock = HandClock()
    site = big_data.build(path := tmp_path / "site.db", big_data.TINY, clock.now().wall_ms)
    store = Store(await Sqlite.open(path))

    async def stored():
        return [state for (state,) in await store.db.read("SELECT state FROM tournaments")]

    async def read():
        async with store.db.snapshot() as db:
            states = await late_news.states_of(db, await stored())
        board = await store.boards.window(f"german/{site.first_day}/people", 100)
        return [replace(state, amendments=0) for state in states], board

    try:
        untouched, now_ms = await read(), clock.now().wall_ms
        if change == "delete_account":
            await store.players.delete(VETERAN, now_ms)
        elif change == "ban":
            await Moderation(store.db, now_ms).ban(VETERAN, banned=True)
        else:
            await Moderation(store.db, now_ms).rename(VETERAN, read_name("Vera"))
        at_once = await read()
        assert any(b"Player 1's" in state for state in await stored())
        await amend_the_past(store, clock)
        assert await read() == at_once != untouched
        assert not any(b"Player 1's" in state for state in await stored())
        assert await store.db.read("SELECT 1 FROM late_news") == []
        assert await store.db.read("SELECT 1 FROM stale_boards WHERE span = ''") == []
    finally:
        await store.db.close()


async def test_the_kept_seats_of_a_big_tournament_agree_with_its_rows(tmp_path, monkeypatch):
    """There is no server, so the void leaves the kept seats as they were."""
    monkeypatch.setattr(tournament_rows, "MANY_PEOPLE", 2)
    site = big_data.build(path := tmp_path / "site.db", big_data.TINY, 10**12)
    store = Store(await Sqlite.open(path))

    async def attempts():
        async with store.db.snapshot() as db:
            return (await store.tournaments.read(db, site.evenings[0], None)).tournament.attempts

    try:
        from_rows = await attempts()
        await upgrade.add_final_results(store.db)
        async with store.db.transaction() as tx:  # This shows which of the two is read.
            await tx.write("UPDATE tournament_seats SET room = 'UNREAD' WHERE deal = 2")
        assert await attempts() == from_rows
        await Moderation(store.db, 10**12).void(from_rows[1][VETERAN].race, VETERAN)
        from_rows[1][VETERAN].result = None
        assert await attempts() == from_rows
    finally:
        await store.db.close()


async def test_a_big_tournament_reads_the_same_after_a_restart(still_server, monkeypatch):
    monkeypatch.setattr(tournament_rows, "MANY_PEOPLE", 1)
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds", ada, bob, deals=1)
    await ada.ok("start_round", tournament=code)
    await play_round(still_server, code, 1, {ada: 2, bob: 1})
    await ada.ask("close_tournament", tournament=code)
    before = await view_of(ada, code)
    assert await still_server.store.db.read("SELECT 1 FROM final_results WHERE seats IS NOT NULL")
    await still_server.stop()
    await still_server.start()
    assert (await view_of(await still_server.wire(token=ada.token), code))["rows"] == before["rows"]


async def test_a_season_is_worked_out_once_for_all_until_it_changes(old_server, monkeypatch):
    site, made = old_server.site, []
    monkeypatch.setattr(
        views, "SeasonTable", lambda s, last: made.append(s) or SeasonTable(s, last)
    )
    wires = [await old_server.wire(token=token_of(number)) for number in site.members]
    for best in (1, 2):
        await wires[0].ok("edit_club", club=site.club, best=best)
        pages = await asyncio.gather(*(wire.ok("club", club=site.club) for wire in wires))
        await wires[0].ok("club", club=site.club)
        assert {page["season"]["best"] for page in pages} == {best}
    assert [season.best for season in made] == [1, 2]


async def test_rounds_sign_ins_and_moves_go_on_while_a_long_read_does(still_server):
    async with still_server.store.db.snapshot():
        ada, bob = await players(still_server, 2)
        code = await organise(ada, "rounds", ada, bob, deals=2, break_s=0)
        await ada.ok("start_round", tournament=code)
        await play_round(still_server, code, 1, {ada: 2, bob: 1})
        await play_round(still_server, code, 2, {ada: 2, bob: 1})
    assert column((await view_of(ada, code))["rows"], "name", "points") == [("Ada", 2), ("Bob", 0)]
