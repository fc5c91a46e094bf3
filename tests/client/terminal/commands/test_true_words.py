"""What the commands say of things that did not take place, and what they never lose."""

import json
import re
from datetime import datetime, timedelta

import pytest

from tests.support.client_command import on_a_terminal, output, read_until, run
from tests.support.lines import GERMAN_WIN
from tests.support.sdk_races import begin, organise

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_deals")]

PRACTICE = ("practice", "german", "--plain", "-n", "Ada")


async def test_a_tournament_that_was_called_off_never_finished(server):
    (made,) = await organise(await server.client("Olga"), "rounds")
    await output(server, "tournament", "enter", made.code, "-n", "Ada")
    await made.close()
    for command in (["show", made.code], ["list"], ["play", made.code], ["follow", made.code]):
        out = (await output(server, "tournament", *command)).lower()
        assert ("called off" in out, "finished" in out) == (True, False)
    assert "called off" in (await run(server, "tournament", "withdraw", made.code)).err


async def test_a_replay_gives_a_no_show_no_score(still_server):
    ada, bob = await still_server.client("Ada"), await still_server.client("Bob")
    _, (race, _) = await begin(GERMAN_WIN, ada, bob, limit_s=5)
    await race.done()
    still_server.clock.advance(6)
    await race.result()
    out = await output(still_server, "replay", race.id)
    assert "Bob: did not play" in out
    assert re.search(r"1  Ada +8/104 .*stopped\n2  Bob +did not play", out)


async def test_a_day_that_two_weeks_share_is_refused_and_either_can_be_chosen(server, tmp_path):
    await output(server, "club", "create", "Hill", "-n", "Olga")
    await output(server, "club", "schedule", "thu 12:00 UTC", "--game", "chateau")
    token = json.loads(next(tmp_path.glob("home/players/*")).read_text())["token"]
    olga = await server.client(token=token)
    club = await olga.club((await olga.list_clubs()).clubs[0].club)
    first, second, *_ = club.view.schedules[0].weeks
    later = datetime.fromisoformat(second.starts_at) + timedelta(hours=1)
    await (await olga.tournament(first.tournament)).edit(starts_at=later)

    refusal = (await run(server, "club", "skip", second.day)).err
    assert f"--week {first.day}" in refusal
    assert f"--week {second.day}" in refusal

    async def skipped():
        await club.refresh()
        return [week.day for week in club.view.schedules[0].weeks if week.skipped]

    assert await skipped() == []
    await output(server, "club", "skip")
    assert await skipped() == [second.day]
    await output(server, "club", "skip", "--week", first.day)
    assert await skipped() == [second.day, first.day]


async def test_a_script_keeps_a_half_played_practice_game_unless_it_says_new(server):
    await run(server, *PRACTICE, typed=b"d\n")
    ran = await run(server, *PRACTICE, "--seed", "other")
    code = re.search(r"earlier game is kept for a week: samedeal join (\S+)", ran.err)[1]
    assert "Stock: 95 cards" in (await run(server, "join", code)).out
    await run(server, *PRACTICE, "--new")
    assert "no room" in (await run(server, "join", code)).err


@pytest.mark.parametrize(("answer", "kept"), [("\n", True), ("y\n", False)])
async def test_a_terminal_asks_before_a_half_played_practice_game_goes(server, answer, kept):
    code = re.search(r"Room (\w+)", (await run(server, *PRACTICE, typed=b"d\n")).out)[1]
    async with on_a_terminal(server, *PRACTICE, "--seed", "other") as (_, screen, type_):
        assert "game of 1 move?" in await read_until(screen, r"\[y/N\]")
        type_(answer)
        await read_until(screen, "Stock: 96")
    assert ("Stock: 95 cards" in (await run(server, "join", code)).out) == kept
