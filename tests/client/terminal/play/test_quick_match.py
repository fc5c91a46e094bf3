"""The wait for a quick match, from the command line."""

import asyncio
import re

import pytest

from samedeal_server.contest.matchmaker import BOT_OFFER_MS, COUNTDOWN_S
from tests.support.client_command import finish, read_until, started
from tests.support.contestants import in_time

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_deals")]


async def test_a_quick_match_shows_each_rating_change(still_server):
    server = still_server
    async with started(server, "play", "chateau", "--quick", "-n", "Ada") as ada:
        await read_until(ada.stdout, "Your rating is 1500")
        bob = await server.wire("Bob")
        await bob.ok("quick", game="chateau")
        await in_time(server, bob, "matched")
        race = (await bob.event("room", phase="countdown"))["race"]
        server.clock.advance(COUNTDOWN_S)
        board = await bob.event("board", race=race)
        await bob.ok("move", race=race, seq=1, move=board["legal"][0])
        await bob.ok("done", race=race)
        ran = await finish(ada, b"done\n")
    assert (ran.status, ran.err) == (0, "")
    assert re.search(r"(?s)Bob: rating 1\d{3} .*Everybody starts at 1500", ran.out)


async def test_a_lone_wait_for_a_quick_match_can_end_in_a_bot(still_server):
    server = still_server
    async with started(server, "play", "chateau", "--quick", "--bot", "-n", "Ada") as ada:
        await read_until(ada.stdout, "Waiting for a rival")
        server.clock.advance(BOT_OFFER_MS / 1000)
        seated = asyncio.create_task(read_until(ada.stdout, "House Medium"))
        while not seated.done():
            server.clock.advance(1)
            await asyncio.wait([seated], timeout=0.05)
        assert "rated" not in seated.result().partition("Room ")[2]
