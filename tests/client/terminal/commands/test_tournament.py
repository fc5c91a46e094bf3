"""Challenges and tournaments, from the command line."""

import csv
import json
import re

import pytest

from tests.support.client_command import finish, output, read_until, run, started
from tests.support.sdk_races import give_up_every_deal, organise, send_one_home

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_deals")]

ODD_NAME = '=1+1 <b>[red]"Club", night'


async def test_a_friend_takes_up_a_challenge_after_a_restart_and_both_see_the_result(server):
    # The challenger sees a link and no card, until a move begins the deal.
    out = await output(server, "challenge", "--open", "2 days", "-n", "[red]Ada")
    link = re.search(r"Send your friend: (\S+)", out)[1]
    assert (", in 2 days." in out, "♠" in out) == (True, False)
    out = await output(server, "join", link, typed=b"d\nd\ndone\n")
    assert out.endswith("You have nothing left to play. The result waits for your friend.\n")
    sealed = await run(server, "tournament", "replay", link)
    assert (sealed.status, sealed.err) == (
        1,
        "Deal 1 is sealed until nobody can play it any more.\n",
    )

    await server.stop()
    await server.start()
    await output(server, "tournament", "enter", link, "-n", "Bob")
    listed = await output(server, "tournament", "list", "-n", "Bob")
    assert "[red]Ada's challenge · you have 1 deal to play against [red]Ada" in listed
    out = await output(server, "join", link, "-n", "Bob", typed=b"done\n")
    assert re.search(r"(?s)\[red]Ada's ghost +8/104.*You tie for first place\.\nReplays: ", out)

    assert "you tied 1st against Bob" in await output(server, "tournament", "list")
    replay = await output(server, "tournament", "replay", link, "[red]ada", "-n", "Bob")
    assert (replay.count("[red]Ada: draw"), "Bob" in replay) == (2, False)


async def test_an_organiser_makes_runs_corrects_and_exports_a_tournament(server):
    async def command(verb, *args):
        return await output(server, "tournament", verb, *args, "-n", "Olga")

    flags = ["--game", "chateau", "--deals", "2", "--countdown", "0", "--break", "10m", "--json"]
    made = json.loads(await command("create", ODD_NAME, "--starts", "in 2 days", *flags))
    code, ada, bob = made["tournament"], await server.client("Ada"), await server.client("<b>Bob")
    assert (made["name"], made["break_s"], made["mine"]) == (ODD_NAME, 600, None)
    assert round(made["starts_in_ms"] / 3_600_000) == 48
    hers, his = await ada.tournament(code), await bob.tournament(code)
    await hers.enter()
    await his.enter()

    moved = await command("edit", code, "--starts", "tomorrow 8 pm")
    assert re.search(r"It starts on \w+day \d+ \w+ \d{4} at 20:00", moved)
    assert await command("start", code) == "Olga started round 1.\nRound 1 of 2 is in play.\n"
    await send_one_home(await anext(hers.races()))
    await (await anext(his.races())).done()
    await command("end-round", code)
    await ada.until(lambda: hers.view.mine.rank)
    assert await command("close", code) == "Olga closed the tournament.\nAda wins.\n"
    out = await command("disqualify", code, "ada", "--reason", "[b]Help")
    assert out == "Olga disqualified Ada: [b]Help.\n<b>Bob wins.\n"
    assert (await command("reinstate", code, "Ada")).endswith("Ada wins.\n")

    shown = await command("show", code)
    assert shown.startswith(f"{ODD_NAME} (tournament {code})\n")
    assert re.search(r"1  Ada +1 +1 \(\+1\) .*\n +2  <b>Bob +0 +0 \(\+0\)", shown)
    rows = csv.DictReader((await output(server, "tournament", "export", code)).splitlines())
    assert [(row["rank"], row["name"], row["points"]) for row in rows] == [
        ("1", "Ada", "1"),
        ("2", "<b>Bob", "0"),
    ]
    calendar = await output(server, "tournament", "export", code, "--ics")
    assert 'SUMMARY:=1+1 <b>[red]"Club"\\, night' in calendar
    assert len((await output(server, "tournament", "log", code)).splitlines()) == 6


async def test_a_script_plays_a_knockout_against_a_house_bot_until_it_is_out(server):
    olga = await server.client("Olga")
    made, hers = await organise(olga, "knockout", olga, bots=("hard",), deals=3)
    async with started(server, "join", made.link, "-n", "Ada") as process:
        process.stdin.write(b"done\ndone\n")
        await read_until(process.stdout, "You are entered")
        await made.start_round()
        await send_one_home(await anext(hers.races()))
        assert await give_up_every_deal(hers) == [1, 2]
        ran = await finish(process)
    assert (ran.status, ran.err) == (1, "Nothing is left for you to play, so 'done' is unused.\n")
    assert re.search(r"(?s)Olga started round 1.*▸ 3  Ada +0 .* out\n.*You are out", ran.out)
    # Only the rounds that it needed have a column.
    followed = await output(server, "watch", made.code)
    assert re.search(r"Round 2  Score.*\n +1  House Hard \(bot\) ", followed)


@pytest.mark.parametrize(
    ("args", "why"),
    [
        (["create", "Cup", "--format", "knockout", "--open", "1h"], "leave out --open"),
        (["create", "Cup", "--format", "anytime", "--open", "0"], "needs time to be played in"),
        (["create", "Cup", "--bot", "clever"], "easy, medium or hard, and not 'clever'"),
        (["start", "BCDF2345"], "There is no tournament 'BCDF2345'"),
    ],
)
async def test_bad_input_gets_a_sentence_that_names_the_cause(server, args, why):
    ran = await run(server, "tournament", *args)
    assert (ran.status, ran.out, why in ran.err, ran.err.count("\n")) == (1, "", True, 1)
