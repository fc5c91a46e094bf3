"""Dailies, leaderboards, quick match and accounts, from the command line."""

import asyncio
import csv
import json
import re

from samedeal_server.contest.matchmaker import BOT_OFFER_MS, COUNTDOWN_S
from tests.support.client_command import finish, output, read_until, run, started
from tests.support.contestants import DAY_S, in_time, play_daily


async def test_a_daily_resumes_after_a_quit_and_has_one_attempt(still_server):
    server = still_server
    quit = await run(server, "daily", "german", "-n", "Ada", typed=b"d\nd\n")
    assert "The clock is running" in quit.err
    out = await output(server, "daily", "german", typed=b"done\n")
    assert re.search(r"(?s)Stock: 94.*samedeal German daily 2026-03-01.*Rank 1 of 1", out)
    again = await run(server, "daily", "german")
    assert (again.status, "You have had your attempt" in again.err) == (1, True)
    assert "comes at 13:00 NZDT" in await output(server, "daily", TZ="NZST-12NZDT,M9.5.0,M4.1.0/3")

    server.clock.advance(DAY_S)
    profile = json.loads(await output(server, "profile", "--json"))
    assert [(race["kind"], race["move_count"]) for race in profile["races"]] == [("daily", 2)]
    assert re.search(r"german +1 .* 1 +1\n", await output(server, "profile"))
    practice = await output(server, "daily", "german", "--day", "yesterday")
    assert "A deal that somebody may know" in practice


async def test_a_leaderboard_is_a_table_json_or_csv_and_names_stay_text(still_server):
    server, names = still_server, ["=1+1", "[bold]x", 'A,"B"']
    for name, score in zip(names, (3, 2, 1), strict=True):
        await play_daily(server, await server.wire(name), score)
    rows = csv.DictReader((await output(server, "leaderboard", "chateau", "--csv")).splitlines())
    assert [row["name"] for row in rows] == ["'=1+1", *names[1:]]
    week = json.loads(await output(server, "leaderboard", "chateau", "--period", "week", "--json"))
    assert [(row["name"], row["points"]) for row in week["rows"]] == list(
        zip(names, (5, 3, 1), strict=True)
    )
    first = await output(server, "leaderboard", "chateau", "--rows", "2")
    assert re.search(r"2  \[bold\]x +2/52", first)
    cursor = re.search(r"Lower: +--cursor (\S+)", first)[1]
    second = await output(server, "leaderboard", "chateau", "--cursor", cursor)
    assert [name in second for name in names] == [False, False, True]


async def test_a_live_leaderboard_prints_each_change(still_server):
    server = still_server
    async with started(server, "leaderboard", "chateau", "--live") as follower:
        await read_until(follower.stdout, "0 ranked")
        await play_daily(server, await server.wire("Ada"), 1)
        printed = asyncio.create_task(read_until(follower.stdout, "Ada"))
        while not printed.done():
            server.clock.advance(1)
            await asyncio.wait([printed], timeout=0.05)
        assert "1 ranked" in printed.result()


async def test_a_quick_match_shows_each_rating_change(still_server):
    server = still_server
    async with started(server, "play", "chateau", "--quick", "-n", "Ada") as ada:
        await read_until(ada.stdout, "Your rating is 1500")
        bob = await server.wire("Bob")
        await bob.ok("quick", game="chateau")
        await in_time(server, bob, "matched")
        race = (await bob.event("room", phase="countdown"))["race"]
        server.clock.advance(COUNTDOWN_S)
        await bob.ok("done", race=race)
        ran = await finish(ada, b"done\n")
    assert (ran.status, ran.err) == (0, "")
    assert re.search(r"Bob: rating 1500", ran.out)


async def test_a_lone_wait_for_a_quick_match_can_end_in_a_bot(still_server):
    server = still_server
    async with started(server, "play", "chateau", "--quick", "--bot", "-n", "Ada") as ada:
        await read_until(ada.stdout, "Waiting for a rival")
        server.clock.advance(BOT_OFFER_MS / 1000)
        seated = asyncio.create_task(read_until(ada.stdout, "House Medium"))
        while not seated.done():
            server.clock.advance(1)
            await asyncio.wait([seated], timeout=0.05)
        assert "rated" not in seated.result()


async def test_an_account_moves_to_another_device_and_is_deleted_there(server, tmp_path):
    other = {"SAMEDEAL_HOME": str(tmp_path / "laptop")}
    await output(server, "play", "--seats", "1", "--countdown", "0", "--seed", "s", "-n", "Zoë")
    code, key = [
        re.search(r"sign-in (\S+)", await output(server, "account", command))[1]
        for command in ("link", "recovery")
    ]
    typed = code.lower().split("-")
    assert "You are Zoë" in await output(server, "account", "sign-in", *typed, **other)
    assert (await output(server, "account", "devices", **other)).count("\n") == 4

    await output(server, "account", "revoke", **other)
    assert "signed out" in (await run(server, "profile")).err
    assert "You are Zoë" in await output(server, "account", "sign-in", key)

    assert "--confirm" in (await run(server, "account", "delete", **other)).err
    await output(server, "account", "delete", "--confirm", "zoë", **other)
    assert "deleted" in (await run(server, "profile")).err
