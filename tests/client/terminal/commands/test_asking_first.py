"""On a terminal, nothing spends a daily's attempt or a knockout's place without a question."""

import json

import pytest

from tests.support.client_command import finish, on_a_terminal, output, read_until, run
from tests.support.contestants import DAY_S

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_deals")]

DAILY = ("daily", "german", "--plain", "-n", "Ada")


async def attempt(server):
    return json.loads(await output(server, "daily", "german", "--json"))["games"][0]["attempt"]


async def test_a_daily_begins_only_after_a_yes(still_server):
    async with on_a_terminal(still_server, *DAILY) as (process, screen, type_):
        assert "one attempt" in await read_until(screen, r"\[y/N\]")
        type_("\n")
        assert "Nothing was changed" in (await finish(process)).err
    assert await attempt(still_server) == "none"

    async with on_a_terminal(still_server, *DAILY) as (_, screen, type_):
        await read_until(screen, r"\[y/N\]")
        type_("y\n")
        await read_until(screen, "Stock")
    assert await attempt(still_server) == "playing"


async def test_nothing_is_asked_with_yes_or_on_returning_even_after_midnight(still_server):
    still_server.clock.advance(DAY_S / 2 - 120)
    for flags in (["--yes"], [], []):
        async with on_a_terminal(still_server, *DAILY, *flags) as (_, screen, _type):
            assert "y/N" not in await read_until(screen, "Stock|y/N")
        still_server.clock.advance(70)
    assert await attempt(still_server) == "none"


async def test_leaving_a_game_in_play_asks_first(still_server):
    await run(still_server, *DAILY)
    link = (await output(still_server, "account", "link")).split("sign-in ")[1].split()[0]
    (room,) = (await still_server.client(code=link)).rooms
    async with on_a_terminal(still_server, "leave", room.code) as (process, screen, type_):
        await read_until(screen, "ends your game")
        type_("\n")
        await finish(process)
    assert await attempt(still_server) == "playing"
    await output(still_server, "leave", room.code)
    assert await attempt(still_server) == "ended"


@pytest.mark.parametrize("flags", [[], ["--yes"]])
async def test_withdrawing_from_a_running_knockout_asks_first(still_server, flags):
    cup = await (await still_server.client("Olga")).create_tournament("Cup", "german", "knockout")
    await cup.enter()
    await cup.add_bot()
    await output(still_server, "tournament", "enter", cup.code, "-n", "Ada")
    command = ("tournament", "withdraw", cup.code, *flags)
    async with on_a_terminal(still_server, *command) as (_, screen, _type):
        assert "y/N" not in await read_until(screen, "withdrawn|y/N")
    await output(still_server, "tournament", "enter", cup.code)
    link = (await output(still_server, "account", "link")).split("sign-in ")[1].split()[0]
    await still_server.client(code=link)  # A round seats only those who are connected.
    await cup.start_round()

    async with on_a_terminal(still_server, *command) as (process, screen, type_):
        question = await read_until(screen, "withdrawn|y/N")
        asked = "ends your game on deal 1" in question and "until this round ends" in question
        type_("\n")
        await finish(process)
    status = (await cup.page(around="Ada")).mine.status
    assert (asked, status) == ((False, "withdrawn") if flags else (True, "entered"))


@pytest.mark.usefixtures("quick_deals")
async def test_withdrawing_asks_first_if_it_would_end_a_game(still_server):
    cup = await (await still_server.client("Olga")).create_tournament("Cup", "chateau", "anytime")
    await output(still_server, "tournament", "enter", cup.code, "-n", "Ada")
    link = (await output(still_server, "account", "link")).split("sign-in ")[1].split()[0]
    other_device = await still_server.wire()
    await other_device.ok("hello", code=link)
    await other_device.ok("next_deal", tournament=cup.code)
    async with on_a_terminal(still_server, "tournament", "withdraw", cup.code) as terminal:
        process, screen, type_ = terminal
        assert "ends your game on deal 1" in await read_until(screen, "withdrawn|y/N")
        type_("\n")
        await finish(process)
    assert (await cup.page(around="Ada")).mine.playing == 1
