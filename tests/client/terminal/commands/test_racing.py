"""The commands that open, join and list rooms."""

import re

from tests.support.client_command import run
from tests.support.lines import CHATEAU_WIN
from tests.support.sdk_races import begin


async def test_rooms_lists_the_public_ones(server):
    ada = await server.client("=1+1")
    room = await ada.create("chateau", deal="shuffled")
    await ada.create("german", deal="shuffled", private=True)
    _, line = (await run(server, "rooms")).out.splitlines()
    assert line.split() == [room.code, "chateau", "1/2", "lobby", "0", "=1+1"]

    (playing, _), _ = await begin(CHATEAU_WIN, ada, await server.client("Bob"))
    await (await server.client("Cy")).quick("german")
    out = (await run(server, "rooms")).out
    assert f"Chateau, by =1+1, Bob\nWatch with: samedeal watch {playing.code} --server" in out
    assert re.search(r"\nCy +german +1500\nRace with: samedeal play german --quick", out)
