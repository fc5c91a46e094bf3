"""Lessons, practice and reviews, from the command line."""

import json
import re

import pytest

from samedeal_protocol.lessons import lessons
from tests.support.client_command import finish, on_a_terminal, output, read_until, run, script
from tests.support.lines import GERMAN_WIN

pytestmark = pytest.mark.usefixtures("quick_deals")


async def test_lessons_need_no_server_say_why_a_try_failed_and_are_remembered(server):
    await server.stop()
    first, second = lessons()[:2]
    out = await output(server, "learn", typed=script([*first.solution, "next", "show"]))
    assert f"{second.solution[-1]}: " in out
    assert "You have done 1 of" in out
    assert f": {second.title}\n" in (await output(server, "learn", "german down"))[:80]

    number, lesson = next(
        (n, each) for n, each in enumerate(lessons(), 1) if each.id == "german-draw"
    )
    typed = script(["d", "w 4", "retry", *lesson.solution])
    ran = await run(server, "learn", "--lesson", number, typed=typed)
    assert (ran.status, ran.err) == (1, "The goal is out of reach from here: retry.\n")
    assert all(text in ran.out for text in (lesson.failures[0].reason, lesson.moral, "done 2 of"))
    assert "There is no lesson 99" in (await run(server, "learn", "--lesson", "99")).err


@pytest.mark.slow
async def test_practice_is_resumed_or_replaced_and_a_review_leads_back_to_it(server, tmp_path):
    ran = await run(server, "practice", "--seed", GERMAN_WIN.seed, "-n", "Ada", typed=b"d\nhint\n")
    assert re.search(r"Hint \(\w-\d\): \w", ran.out)
    assert ("left" in ran.out, "Your practice game is kept" in ran.err) == (False, True)
    assert "no finished race" in (await run(server, "review")).err

    flags = ("chateau", "--seed", "slip-32", "--seats", "1", "--countdown", "0")
    await output(server, "play", *flags, typed=script(["2-9", "5-f", "4-3", "6-5", "5-3", "12-5"]))
    assert "Stock: 95 cards" in (await run(server, "practice")).out
    found = json.loads(await output(server, "review", "--json"))
    out, moment = await output(server, "review"), found["moments"][0]
    assert re.search(
        rf"Move 6.*\nPlayed 12-5: .* from pile 12 to pile 5\nBetter {moment['better']}", out
    )
    assert out.split("from the start:")[1].split() == found["line"]

    again = re.search(r"Try again from here: samedeal (.*)", out)[1].split()
    ran = await run(server, *again, typed=script([moment["better"]]))
    assert (ran.status, f"Played {moment['better']}." in ran.out) == (0, True)
    assert (await run(server, *again, "--from-move", "99")).status == 1
    token = json.loads(next(tmp_path.glob("home/players/*")).read_text())["token"]
    ada = await server.client(token=token)
    kept = {room.state.game: room.race.standing.move_count for room in ada.rooms}
    assert kept == {"german": 1, "chateau": 6}
    assert not (await ada.quick("german")).ended


@pytest.mark.slow
async def test_a_first_game_on_a_terminal_offers_lessons_and_a_match_rings(server):
    bob = await server.client("Bob")
    env = {"TERM": "xterm", "SAMEDEAL_NAME": "Ada"}
    for flags, bells in (((), 1), (("--no-bell",), 0)):
        args = ("play", "--plain", "--deal", "shuffled", "--countdown", "0", *flags)
        async with on_a_terminal(server, *args, **env) as (process, screen, type_):
            if bells:
                await read_until(screen, "short lessons")
                type_("n\n")
            code = re.search(r"Room (\w+):", await read_until(screen, "Type ready"))[1]
            await (room := await bob.join(code)).ready()
            type_("ready\n")
            await (await room.next_race()).done()
            type_("quit\n")
            seen = await read_until(screen, "\x1b\\[23;0t")  # The title is put back.
            assert (await finish(process)).status == 0
        assert (seen.count("\a"), seen.count("]0;Your match has begun")) == (bells, 1)
