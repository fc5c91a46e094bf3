"""The example in docs/sdk.md, run as a reader would run it."""

import re
import sys

import pytest

from tests.support.boards import ROOT
from tests.support.client_command import (
    finish,
    started,
)
from tests.support.lines import GERMAN_WIN

pytestmark = pytest.mark.slow


async def test_the_bot_in_the_manual_plays_a_race(server, tmp_path):
    page = (ROOT / "docs" / "sdk.md").read_text("utf-8")
    (tmp_path / "bot.py").write_text(re.search(r"(?s)```python\n(.*?)```", page)[1])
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
