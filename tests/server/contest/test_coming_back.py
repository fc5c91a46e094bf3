"""What brings a player back: marks to beat, progress, rivals, and signs of life."""

import re

import pytest

from samedeal_server.solvers.paced import house_game
from tests.support.contestants import (
    beat,
    board_of,
    daily_status,
    finish,
    in_time,
    meet,
    play_daily,
)
from tests.support.parties import CARDS, GERMAN, column, players
from tests.support.server_command import operate
from tests.support.wires import begin_race

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.across_nodes
async def test_the_house_bots_set_marks_on_a_daily_and_stay_off_its_boards(still_server):
    ada = await still_server.wire("Ada")
    race = (await play_daily(still_server, ada, 3)).race
    ghosts = (await ada.event("ghosts", race=race))["ghosts"]
    status = await daily_status(ada)
    assert column(status["marks"], "name") == ["House Easy", "House Medium", "House Hard"]
    assert [[m["time_ms"], m["score"]] for m in status["marks"]] == [g["curve"][-1] for g in ghosts]
    assert (status["mine"]["rank"], status["total"]) == (1, 1)
    assert (await board_of(ada, board="bots"))["total"] == 0
    assert re.fullmatch(r"http://127.0.0.1:\d+/daily/chateau", status["share"].splitlines()[-1])


@pytest.mark.slow
async def test_a_mark_is_what_the_bot_scores_in_a_race(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, seats=2, bots=["medium"], **GERMAN)
    await ada.ok("done", race=race)
    (bot,) = (
        row for row in (await in_time(still_server, ada, "result"))["standings"] if row["bot"]
    )
    seat = house_game("german", CARDS, "medium", race, 900)
    assert (seat.score, seat.time_ms, seat.status) == (bot["score"], bot["time_ms"], bot["status"])


@pytest.mark.across_nodes
async def test_a_profile_has_wins_rivals_and_the_figures_for_its_charts(still_server):
    ada, bob, cy = await players(still_server, 3)
    results = [await beat(still_server, *pair) for pair in ((ada, bob), (bob, ada), (ada, cy))]
    _, tie = await begin_race(ada, bob, game="chateau", private=True)
    for wire in (ada, bob):
        await wire.ok("done", race=tie)
    await play_daily(still_server, ada, 13)

    async def standing(viewer):
        profile = await viewer.ok("profile", player="Ada")
        (game,) = profile["games"]
        assert game["ratings"][-1]["rating"] == game["rating"]
        return column([game], "wins", "losses", "ties") + column(
            profile["rivals"], "name", "wins", "losses", "ties"
        )

    assert await standing(ada) == [(2, 1, 1), ("Bob", 1, 1, 1), ("Cy", 1, 0, 0)]
    assert await standing(cy) == [(2, 1, 0), ("Bob", 1, 1, 0), ("Cy", 1, 0, 0)]
    (game,) = (await ada.ok("profile"))["games"]
    after = [c["after"] for result in results for c in result["ratings"] if c["player"] == ada.id]
    assert column(game["ratings"], "rating") == after
    assert column(game["dailies"], "day", "score", "points") == [("2026-03-01", 13, 25)]
    await operate(still_server, "void", results[1]["race"], "--player", "Bob")
    assert await standing(cy) == [(2, 0, 0), ("Cy", 1, 0, 0), ("Bob", 1, 0, 0)]


@pytest.mark.across_nodes
async def test_bots_are_rated_on_a_board_of_their_own_however_fast(still_server):
    one, other = await players(still_server, 2)
    for wire in (one, other):
        await wire.ok("hello", token=wire.token, bot=True)
    match = await meet(still_server, one, other)
    await finish(one, match, 52)
    await finish(other, match, 0)
    rows = (await board_of(one, period="ratings", board="bots"))["rows"]
    assert column(rows, "name", "points") == [("Ada", 1658), ("Bob", 1342)]
    assert (await board_of(one, period="ratings"))["rows"] == []


@pytest.mark.across_nodes
async def test_the_room_list_says_who_waits_and_which_race_to_watch(still_server):
    ada, bob, cy, di = await players(still_server, 4)
    assert (await di.ok("rooms"))["featured"] is None
    await begin_race(ada)
    room, _ = await begin_race(bob, cy)
    await di.ok("quick", game="german")
    listing = await ada.ok("rooms")
    assert column(listing["searching"], "name", "game", "rating") == [("Di", "german", 1500)]
    assert column([listing["featured"]], "room", "players", "playing") == [(room, ["Bob", "Cy"], 2)]
