"""Clubs, reports and members-only servers, from the command line."""

import csv
import json
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from samedeal_client import Refused
from samedeal_server.base.codes import hash_code
from tests.support.client_command import (
    ALONE,
    finish,
    output,
    read_until,
    run,
    run_process,
    started,
)
from tests.support.sdk_races import give_up_every_deal, send_one_home
from tests.support.servers import LocalServer

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_deals")]

OPERATORS_INVITE = "BCDF2345BCDF2345"


async def refusal(server, *args):
    ran = await run(server, *args)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    return ran.err


async def test_an_officer_schedules_and_skips_and_a_member_sees_their_own_time(server):
    async def club(*args, **options):
        return await output(server, "club", *args, **options)

    link = re.search(
        r"Invite with: +(\S+)", await club("create", "[b]River", "side", "-n", "Olga")
    )[1]
    assert "member of [b]River side, as Bea" in await output(server, "join", link, "-n", "Bea")
    flags = ("--game", "chateau", "--json")
    made = await club("schedule", "thu", "7:30", "pm", *flags, runner=run_process, TZ="Asia/Tokyo")
    first, second = map(datetime.fromisoformat, json.loads(made)["upcoming"][:2])
    assert f"{first.astimezone(ZoneInfo('Asia/Tokyo')):%A %H:%M}" == "Thursday 19:30"
    assert (await club("skip", f"{second:%d %B}")).endswith("is skipped.\n")
    shown = await club("show", "river", "-n", "Bea", runner=run_process, TZ="Pacific/Honolulu")
    assert "2 members: Bea (online), Olga (officer)." in shown
    assert f"Thursday {second.day} {second:%B %Y} at 00:30 HST, skipped" in shown
    assert "SUMMARY:[b]River side" in await club("export", "--ics", "-n", "Bea")
    assert (await club("skip", "--undo")).endswith("is on.\n")

    await club("schedule", "every Monday at 20:00 UTC", "--title", "Blitz", "--game", "chateau")
    for args, why in [
        (["end-schedule"], "Say which schedule"),
        (["skip", f"{second + timedelta(days=2):%Y-%m-%d}"], "starts on Saturday"),
        (["skip", "03/04/2031"], "either of two days"),
        (["schedule", "thursday 7:30"], "morning or evening"),
        (["schedule", "thursday"], "needs a weekday and a time"),
        (["schedule", "thursday 19:30", "--zone", "berlin"], "try Europe/Berlin"),
        (["invite", "-n", "Bea"], "for the officers of [b]River side: Olga"),
        (["show", "hill"], "in no club 'hill', only in [b]River side"),
    ]:
        assert why in await refusal(server, "club", *args)
    assert await club("end-schedule", "mon") == "Blitz on Mondays at 20:00 in UTC has ended.\n"

    assert "Bea (officer)" in await club("officer", "bea")
    assert link not in await club("remove", "Bea")
    assert "wrong, or has been replaced" in await refusal(server, "club", "join", link, "-n", "Bea")
    hill = json.loads(await club("create", "Hill", "--json"))
    assert "Say which club" in await refusal(server, "club", "leave")
    assert await club("leave", hill["link"]) == "You have left Hill.\n"
    assert re.search(r"River side · 1 member · you are an officer\n.*starts in", await club("list"))


async def test_a_clubs_tournament_and_daily_count_among_its_members(server):
    made = json.loads(await output(server, "club", "create", "Hill", "--json", "-n", "Olga"))
    flags = ("--game", "chateau", "--format", "anytime", "--deals", "1", "--seats", "3")
    create = ("tournament", "create", "Cup", "--club", "hill", "--countdown", "0", "--json")
    code = json.loads(await output(server, *create, *flags))["tournament"]
    stranger = await server.client("Zed")
    with pytest.raises(Refused, match="member"):
        await (await stranger.tournament(code)).enter()
    for name in ("=Ada", "Bob", "Cy"):
        member = await server.client(name)
        await member.join_club(made["invite_link"])
        cup = await member.tournament(code)
        await cup.enter()
        if name == "=Ada":
            await send_one_home(race := await anext(cup.races()))
            await race.done()
        await give_up_every_deal(cup)
    await member.until(lambda: cup.view.phase == "finished")
    for player in (member, stranger):
        await (await (await player.daily("chateau")).next_race()).done()

    assert "best 4 count" in await output(server, "club", "edit", "--best", "4")
    assert await output(server, "club", "new-season") == "Season 2 of Hill has begun.\n"
    exported = await output(server, "club", "export", "--season", "1", "--bom")
    rows = [
        (r["\ufeffrank"], r["name"], r["points"]) for r in csv.DictReader(exported.splitlines())
    ]
    assert rows == [("1", "'=Ada", "110"), ("2", "Bob", "35"), ("2", "Cy", "35")]
    assert re.search(r"1  =Ada +110 +1\n", await output(server, "club", "show", "--season", "1"))
    board = json.loads(await output(server, "leaderboard", "chateau", "--club", "Hill", "--json"))
    assert [row["name"] for row in board["rows"]] == ["Cy"]

    await output(server, "report", "=ada", "--race", race.id, "--reason", "Too quick")
    (case,) = await server.store.reports.cases(server.clock.now().wall_ms)
    assert (case.name, case.result.race, case.reports[0].reason) == ("=Ada", race.id, "Too quick")


async def test_a_members_only_server_serves_members_and_tells_a_stranger_the_way_in(tmp_path):
    site = {"site_name": "Riverside", "notice": "Thursdays", "lan_host": "club.invalid"}
    async with LocalServer(tmp_path / "club.db", members_only=True, **site) as server:
        async with server.store.db.transaction() as tx:
            await tx.insert_many("site_invite", [(hash_code(OPERATORS_INVITE), 2**60)])
        host = await server.client("Host", invite=OPERATORS_INVITE)
        room = await host.create("german", seed="a", countdown_s=0, seats=1)
        await room.ready()
        await (race := await room.next_race()).done()
        await race.result()
        cup = await host.create_tournament("Cup", "chateau", "rounds", deals=1, open_s=60)
        reading = [
            *(["rooms"], ["leaderboard"], ["daily"], ["profile", "Host"], ["replay", race.id]),
            ["verify", f"http://{server.address}/replay/{race.id}"],
            *(["tournament", verb, cup.link] for verb in ("show", "log", "export")),
            ["tournament", "export", cup.link, "--ics"],
        ]
        for args in [*reading, ["watch", room.link], ["play", *ALONE]]:
            assert "samedeal club join LINK" in await refusal(server, *args)
        assert "invite is wrong" in await refusal(server, "club", "join", "WRONG", "-n", "Bea")

        joined = await output(server, "club", "join", "bcdf 2345 bcdf 2345", "-n", "Ada")
        assert joined.startswith("Riverside: Thursdays\n\nYou are Ada on")
        assert "You are Cy" in await output(
            server, "club", "list", "-n", "Cy", "--invite", OPERATORS_INVITE
        )
        for args in reading:
            assert await output(server, *args)
        shown = await output(server, "tournament", "show", cup.code)
        assert f"Invite with:   http://club.invalid:{server.port}/t/{cup.code}" in shown
        assert f"play {cup.link}" in await output(server, "tournament", "enter", cup.code)
        assert "would seat you" in await refusal(server, "tournament", "follow", cup.code)

        # A spectator is let in again after a restart, and stops once the account has gone.
        lobby = await host.create("german", seed="a")
        async with started(server, "watch", lobby.link) as watching:
            await read_until(watching.stdout, "Host")
            await server.stop()
            await server.start()
            await lobby.add_bot("easy")
            await read_until(watching.stdout, "House Easy")
            await output(server, "account", "delete", "--confirm", "Ada")
            await watching.wait()
            ran = await finish(watching)
        assert (ran.status, "deleted" in ran.err) == (1, True)


async def test_a_clubs_evening_is_private_unless_it_is_asked_for_as_public(server):
    await output(server, "club", "create", "Hill", "-n", "Olga")
    for name, flags in [("Ours", ()), ("Open", ("--public",))]:
        kind = ("--game", "chateau", *flags)
        await output(server, "tournament", "create", f"{name} once", "--club", "Hill", *kind)
        await output(server, "club", "schedule", "thu 19:30 UTC", "--title", name, *kind)
    await output(server, "tournament", "create", "No club", "--game", "chateau")

    listed = json.loads((await server.get("/api/tournaments"))[2])["tournaments"]

    assert {each["name"] for each in listed} == {"Open", "Open once", "No club"}
