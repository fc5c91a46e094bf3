"""A tournament on the full screen, at 80 by 24."""

import re

import pytest

from samedeal_client.terminal.screen.tournaments import tournament_controls
from tests.client.terminal.screen.piloting import table_of
from tests.support.sdk_races import organise, send_one_home

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_deals")]


def press(screen, *keys):
    for key in keys:
        screen.app.action_press(key)


async def test_a_latecomer_watches_is_taken_into_a_round_and_makes_up_the_first(
    server, monkeypatch
):
    monkeypatch.setattr(tournament_controls, "RESULT_SHOWN_S", 0)
    ada, bob = await server.client("[red]Ada"), await server.client("<b>Bob")
    _, hers = await organise(ada, "rounds", ada, name="[b]=1+1", open_s=600, break_s=3600)
    await hers.start_round()
    races = hers.races()
    first = await anext(races)
    await send_one_home(first)

    async with table_of(bob, await bob.tournament(hers.code)) as screen:
        assert f"[b]=1+1 · tournament {hers.code}" in await screen.shows("You have not entered")
        press(screen, "enter")
        await screen.shows("You are not in this round, and can play its deal once it has ended")
        press(screen, "w")
        await screen.shows("No cards are shown, because others can still play this deal")
        await first.done()
        assert "Round 2 of 2 starts on" in await screen.shows("You can make up deal 1")
        press(screen, "r", "up", "r")
        await screen.shows("Deal 1 is sealed until nobody can play it any more")
        press(screen, "q")
        await screen.shows("Press q again to go. A round that you miss can be played later")

        await hers.start_round()
        assert "Chateau · round 2" in await screen.shows("x stop")
        await (await anext(races)).done()
        press(screen, "x", "x")
        await screen.shows("Missed deals can be played until")
        press(screen, "enter")
        assert "[red]… ghost" in await screen.shows("x stop")
        await hers.close()
        press(screen, "x", "x")

        text = await screen.shows("[red]Ada wins. You came 2nd")
        assert re.search(r"1  \[red]Ada +1½ +1 \(\+1\) +0 \(\+½\)", text)
        assert re.search(r"2  <b>Bob +½ +0 \(\+0\) +0 \(\+½\)", text)
        press(screen, "left", "r")
        while screen.app.return_value is None:
            await bob.ping()
    assert screen.app.return_value.race == first.id


async def test_an_official_runs_a_round_and_scrolls_through_a_long_wide_table(server):
    olga = await server.client("Olga")
    entrants = [await server.client(f"Player {n:02}") for n in range(17)]
    made, *_ = await organise(olga, "rounds", *entrants, deals=20, break_s=3600)

    async with table_of(olga, made) as screen:
        press(screen, "s")
        await screen.shows("Press s again to start it now")
        assert made.view.phase == "waiting"
        press(screen, "s")
        await screen.shows("e end the round")
        press(screen, "e", "e")
        # An event has 15 rows of 20 deals, so the last two are on another page.
        await olga.until(lambda: len(made.view.rows) == 15 and not made.view.round_in_play)
        assert "Player 16" not in await screen.shows("17 have entered")
        press(screen, *["down"] * 15)
        await screen.shows("Player 16")
        press(screen, "left")
        assert re.search(r"19  \[20]  Score", await screen.shows("[20]"))
        press(screen, "l")
        assert "Olga started round 1" in await screen.shows("Olga ended round 1")
