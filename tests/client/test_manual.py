"""The examples in docs/sdk.md, run as a reader would run them."""

import re
import sys

import pytest

from tests.support.boards import ROOT
from tests.support.client_command import finish, started
from tests.support.lines import GERMAN_WIN

pytestmark = pytest.mark.slow


def save_example(heading, path):
    page = (ROOT / "docs" / "sdk.md").read_text("utf-8")
    path.write_text(re.search(rf"(?s)## {heading}\n.*?```python\n(.*?)```", page)[1])


async def test_the_bot_in_the_manual_plays_a_race(server, tmp_path):
    save_example("A bot", tmp_path / "bot.py")
    ada = await server.client("Ada")
    room = await ada.create("german", seed=GERMAN_WIN.seed, countdown_s=0)
    await room.ready()
    async with started(server, tmp_path / "bot.py", room.link, program=sys.executable) as bot:
        race = await room.next_race()
        await race.done()
        ran = await finish(bot)
    best = (await race.result())[0]
    assert (ran.status, ran.err) == (0, "")
    assert (best.bot, best.score > 30) == (True, True)
    assert ran.out.startswith(f"1 {best.name} {best.score}\n")


async def test_the_bot_in_the_manual_plays_a_whole_tournament(server, quick_deals, tmp_path):
    save_example("A bot for a tournament", tmp_path / "bot.py")
    ada = await server.client("Ada")
    evening = await ada.create_tournament(
        "Trial", "german", "rounds", deals=2, break_s=0, countdown_s=0, allow_bots=True
    )
    await evening.enter()
    async with started(server, tmp_path / "bot.py", evening.link, program=sys.executable) as bot:
        await ada.until(lambda: evening.view.total == 2)
        await evening.start_round()
        async for race in evening.races():
            await race.done()
        ran = await finish(bot)
    assert (ran.status, ran.err) == (0, "")
    assert re.fullmatch(r"1 Fits \w+ 2\.0\n2 Ada 0\.0\n", ran.out)
