"""The figures in histories, the archive and records are the true ones."""

import asyncio
import json

import pytest

from samedeal_protocol import read_record, verify
from samedeal_server.hosting import recovery
from samedeal_server.storage.engines.database import StoreError
from samedeal_server.storage.moderation.moderation import Moderation
from tests.support.contestants import DAY_S, beat, daily_status, finish, open_daily, play_daily
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, column, look, players, record_of
from tests.support.wires import begin_race, play

pytestmark = pytest.mark.usefixtures("quick_deals")


async def latest(wire, *fields):
    return column((await wire.ok("history"))["races"], *fields)[0]


async def test_a_daily_in_a_history_has_its_place_that_day_and_says_when_it_is_sealed(still_server):
    ada, bob, cy = await players(still_server, 3)
    await play_daily(still_server, ada, 2)
    await play_daily(still_server, bob, 3)
    await play_daily(still_server, cy, 52, seconds=1)
    fields = ("day", "sealed", "day_rank", "day_total", "flagged")

    assert await latest(ada, *fields) == ("2026-03-01", True, 2, 2, False)
    assert await latest(cy, *fields) == ("2026-03-01", True, 1, 1, True)
    still_server.clock.advance(DAY_S)
    assert await latest(ada, *fields) == ("2026-03-01", False, 2, 2, False)


async def test_the_archive_has_no_streak_on_a_missed_day_and_no_deal_on_an_empty_one(still_server):
    (ada,) = await players(still_server, 1)
    await play_daily(still_server, ada, 1)
    still_server.clock.advance(DAY_S)
    assert column([await daily_status(ada)], "streak", "dealt") == [(1, True)]
    still_server.clock.advance(DAY_S)

    days = [await daily_status(ada, day=day) for day in ("2026-03-01", "2026-03-02")]

    assert column(days, "streak", "dealt") == [(1, True), (0, False)]


async def test_an_attempt_that_runs_across_midnight_shows_on_the_new_day(still_server):
    (ada,) = await players(still_server, 1)
    still_server.clock.advance(DAY_S / 2 - 60)
    attempt = await open_daily(ada)
    assert (await daily_status(ada))["running_day"] is None
    still_server.clock.advance(120)

    assert column([await daily_status(ada)], "attempt", "running_day") == [("none", "2026-03-01")]
    await finish(ada, attempt, 1)
    assert (await daily_status(ada))["running_day"] is None


async def test_voiding_marks_the_record_and_moves_the_others_up(still_server):
    ada, bob, cy = await players(still_server, 3)
    _, race = await begin_race(ada, bob, cy, **GERMAN)
    for wire, moves in ((ada, 20), (bob, 3), (cy, 0)):
        await play(wire, race, GERMAN_WIN.moves[:moves])
        await wire.ok("done", race=race)

    await Moderation(still_server.store.db, 0).void(race, ada.id)

    record = await record_of(still_server, race)
    marks = column(record["players"], "rank", "voided", "rank_after_void")
    assert marks == [(1, True, None), (2, False, 1), (3, False, 2)]
    verify(read_record(json.dumps(record).encode()))
    assert [await latest(wire, "rank", "entrants") for wire in (bob, cy)] == [(1, 2), (2, 2)]
    await begin_race(cy, game="german", from_race=race, deal=None)
    assert column((await cy.event("ghosts"))["ghosts"], "name") == ["Bob", "Cy"]


async def test_the_record_of_a_voided_match_has_no_ratings(still_server):
    ada, bob = await players(still_server, 2)
    race = (await beat(still_server, ada, bob))["race"]
    await Moderation(still_server.store.db, 0).void(race, None)
    record = await record_of(still_server, race)
    assert (record["rated"], record["ratings"], "voided" in record["unrated"]) == (False, [], True)


@pytest.mark.parametrize("bot", [False, True])
async def test_a_result_at_a_machines_pace_is_a_best_only_for_a_bot(still_server, bot):
    (ada,) = await players(still_server, 1)
    await ada.ok("hello", token=ada.token, bot=bot)
    await play_daily(still_server, ada, 52, seconds=1)
    (game,) = (await ada.ok("profile"))["games"]
    assert (game["best"] or {}).get("score") == (52 if bot else None)


@pytest.mark.parametrize("outage_s", [50, 58, 76])
@pytest.mark.slow
async def test_a_daily_gets_back_all_the_time_for_which_the_disk_was_full(
    still_server, monkeypatch, outage_s
):
    async def full(_):
        raise StoreError("The disk is full")

    async def read_back():
        core = still_server.parts.core
        await core.committer.settled()
        while not core.directory.room(attempt.room):
            await asyncio.sleep(0)

    monkeypatch.setattr(recovery, "RETRY_MS", 0)
    (ada,) = await players(still_server, 1)
    attempt = await open_daily(ada)
    with monkeypatch.context() as patch:
        patch.setattr(still_server.store, "commit", full)
        for _ in range(outage_s):
            await read_back()
            still_server.clock.advance(1)
        await still_server.parts.core.committer.settled()
    await read_back()

    assert (await look(still_server, attempt.room))["time_left_ms"] == 1_800_000


async def test_a_shared_place_is_marked_in_a_history_and_on_any_page_of_a_board(still_server):
    ada, bob, cy = await players(still_server, 3)
    _, race = await begin_race(ada, bob, cy, **GERMAN)
    await play(cy, race, GERMAN_WIN.moves[:3])
    for wire in (ada, bob, cy):
        await wire.ok("done", race=race)
    places = [await latest(wire, "rank", "tied") for wire in (ada, bob, cy)]
    assert places == [(2, True), (2, True), (1, False)]

    for wire, score in ((ada, 2), (bob, 2), (cy, 3)):
        await play_daily(still_server, wire, score)
    places = [await latest(wire, "day_rank", "tied") for wire in (ada, bob, cy)]
    assert places == [(2, True), (2, True), (1, False)]
    page = await ada.ok("leaderboard", game="chateau", limit=2)
    assert [row.get("tied") for row in (*page["rows"], page["mine"])] == [None, True, True]
