import asyncio
import json

import pytest

from samedeal_protocol import read_record, verify
from tests.support.clocks import HandClock, wall_ms
from tests.support.contestants import (
    DAY_S,
    board_of,
    cards_on,
    daily_status,
    finish,
    open_daily,
    play_daily,
)
from tests.support.parties import (
    body,
    code_of,
    column,
    heard,
    look,
    players,
    ready_up,
    restart,
    snapshot,
)
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play

pytestmark = pytest.mark.usefixtures("quick_deals")

TODAY, TOMORROW = "2026-03-01", "2026-03-02"


async def test_everybody_gets_one_deal_a_day_even_across_a_restart(still_server):
    ada, bob = await players(still_server, 2)
    first = await play_daily(still_server, ada, 0)

    ada, bob = await restart(still_server, ada, bob)
    second = await play_daily(still_server, bob, 0)
    still_server.clock.advance(DAY_S)

    assert second.cards == first.cards
    assert second.race != first.race
    assert (await open_daily(ada)).cards != first.cards


@pytest.mark.slow
async def test_a_player_who_quits_returns_to_the_same_attempt_with_the_clock_running(still_server):
    ada = await still_server.wire("Ada")
    attempt = await ada.ok("daily", game="german")
    drawn = column(await play(ada, attempt["race"], ["draw"] * 10), "card")
    await ada.socket.close()
    still_server.clock.advance(400)

    ada = await still_server.wire(token=ada.token)
    await ada.drain()

    assert body(await ada.ok("daily", game="German")) == body(attempt)
    assert (await ada.event("board", seq=10))["waste"] == drawn
    assert (await ada.event("room"))["time_left_ms"] == 1_400_000


async def test_an_attempt_ends_at_its_limit_and_there_is_no_second(still_server):
    ada = await still_server.wire("Ada")
    attempt = await open_daily(ada)
    still_server.clock.advance(50)
    await play(ada, attempt.race, attempt.line(5))
    assert (await board_of(ada))["total"] == 0

    still_server.clock.advance(1750)

    assert await code_of(ada, "daily", game="chateau") == "already_played"
    rows = (await board_of(ada))["rows"]
    assert column(rows, "score", "time_ms", "status") == [(5, 50_000, "timeout")]


async def test_simultaneous_requests_make_one_attempt(still_server):
    ada = await still_server.wire("Ada")
    tabs = [ada, *[await still_server.wire(token=ada.token) for _ in range(3)]]

    replies = await asyncio.gather(*(tab.ok("daily", game="chateau") for tab in tabs))

    assert len(set(column(replies, "race", "room"))) == 1
    for tab in tabs:
        await tab.event("board", race=replies[0]["race"])
    assert len((await ada.hello(token=ada.token))["rooms"]) == 1


async def test_an_attempt_across_midnight_counts_for_its_day_and_keeps_it_sealed(still_server):
    still_server.clock.wall_ms = wall_ms(f"{TODAY}T23:58:00Z")
    ada, bob = await players(still_server, 2)
    early = await play_daily(still_server, bob, 3)
    late = await open_daily(ada)
    still_server.clock.advance(120)

    assert await code_of(bob, "record", race=early.race) == "forbidden"
    assert (await daily_status(bob, day=TODAY))["sealed"]
    assert (await open_daily(bob)).cards != late.cards
    assert (await ada.ok("daily", game="chateau", day=TODAY))["race"] == late.race

    await finish(ada, late, 52)

    assert column((await board_of(ada, day=TODAY))["rows"], "name") == ["Ada", "Bob"]
    assert (await board_of(ada))["day"] == TOMORROW
    assert (await board_of(ada))["rows"] == []
    assert tuple((await bob.ok("record", race=early.race))["record"]["cards"]) == late.cards


async def test_nothing_of_an_open_daily_leaves_by_any_path(still_server):
    ada, bob = await players(still_server, 2)
    attempt = await open_daily(ada)
    await bob.ok("watch", room=attempt.room)
    still_server.clock.advance(60)
    await finish(ada, attempt, 10)
    race, room = attempt.race, attempt.room

    for wire in (ada, bob):
        assert await code_of(wire, "record", race=race) == "forbidden"
        assert await code_of(wire, "analyse", race=race, player="Ada") == "forbidden"
        assert await code_of(wire, "create", game="chateau", from_race=race) == "forbidden"
        assert await code_of(wire, "create", game="chateau", day=TODAY) == "forbidden"
        assert await code_of(wire, "create", game="chateau", day=TOMORROW) == "bad_request"
    assert (await still_server.get(f"/api/races/{race}"))[0] == 403
    assert await code_of(ada, "ready", room=room) == "already_played"
    assert await code_of(ada, "start", room=room) == "already_played"
    assert await code_of(ada, "add_bot", room=room) == "room_full"
    assert await code_of(bob, "join", room=room) == "room_full"
    assert await code_of(bob, "board", race=race) == "not_playing"
    await bob.ok("history", player="Ada")
    await board_of(bob)
    assert (await bob.ok("rooms"))["rooms"] == []
    seen = bob.log + await snapshot(still_server, room)
    await restart(still_server)
    seen += await snapshot(still_server, room)

    assert {"progress", "result"} <= set(column(seen, "type"))
    assert not {"board", "moved", "ghosts"} & set(column(seen, "type"))
    assert [card for card in attempt.cards if f'"{card}"' in json.dumps(seen)] == []
    assert not any({"seed", "cards", "proof"} & set(message) for message in seen + ada.log)


async def test_a_past_daily_is_open_and_is_played_as_unranked_practice(still_server):
    ada, bob = await players(still_server, 2)
    attempt = await play_daily(still_server, ada, 10)
    still_server.clock.advance(DAY_S)

    record = read_record((await still_server.get(f"/api/races/{attempt.race}"))[2])
    verify(record)
    assert (record.daily, record.cards) == (TODAY, attempt.cards)
    assert await code_of(bob, "daily", game="chateau", day=TODAY) == "forbidden"

    options = {"day": "yesterday", "seats": 1, "countdown_s": 0}
    room = (await bob.ok("create", game="chateau", **options))["room"]
    await bob.ok("ready", room=room)
    board = await bob.event("board")
    assert cards_on(board) == attempt.cards
    assert (await look(still_server, room))["known_deal"]
    still_server.clock.advance(60)
    await play(bob, board["race"], attempt.line())

    assert column((await board_of(bob, period="all"))["rows"], "name") == ["Ada"]
    assert (await look(still_server, room))["practice"]
    assert (await bob.ok("history"))["races"] == (await bob.ok("profile"))["games"] == []


async def test_a_race_on_a_past_daily_counts_for_nothing_but_its_rematch_does(still_server):
    ada, bob = await players(still_server, 2)
    await play_daily(still_server, await still_server.wire("Cy"), 0)
    still_server.clock.advance(DAY_S)
    room, race = await begin_race(ada, bob, game="chateau", day="yesterday")
    ada, bob = await restart(still_server, ada, bob)
    for wire in (ada, bob):
        await wire.ok("done", race=race)
    assert (await ada.ok("history"))["races"] == []

    rematch = await ready_up(room, ada, bob)
    for wire in (ada, bob):
        await wire.ok("done", race=rematch)
    assert column((await ada.ok("history"))["races"], "race") == [rematch]


async def test_a_day_that_has_opened_stays_closed_to_ranked_play_if_the_clock_steps_back(
    still_server,
):
    ada, bob = await players(still_server, 2)
    attempt = await play_daily(still_server, ada, 1)
    still_server.clock.wall_ms += DAY_S * 1000
    await bob.ok("record", race=attempt.race)
    still_server.clock.wall_ms -= DAY_S * 1000

    assert await code_of(bob, "daily", game="chateau") == "forbidden"


async def test_streaks_follow_utc_days_across_a_change_to_summer_time(still_server):
    ada = await still_server.wire("Ada")
    # Los Angeles moves its clocks on 8 March. The first two fall on one day there.
    times = ["07T15:30:00-08:00", "07T16:30:00-08:00", "09T16:30:00-07:00", "11T09:00:00-07:00"]
    streaks = []
    for time in times:
        still_server.clock.wall_ms = wall_ms(f"2026-03-{time}")
        await play_daily(still_server, ada, 1)
        streaks.append((await daily_status(ada))["streak"])
    for _ in range(2):
        still_server.clock.wall_ms += DAY_S * 1000
        streaks.append((await daily_status(ada))["streak"])

    assert streaks == [1, 2, 3, 1, 1, 0]
    assert column((await ada.ok("profile"))["games"], "longest_streak") == [3]
    assert (await ada.ok("dailies"))["resets_at"] == "2026-03-14T00:00:00Z"


@pytest.mark.slow
async def test_the_result_to_share_has_the_figures_and_no_card(still_server):
    ada, bob = await players(still_server, 2)
    await play_daily(still_server, bob, 52)
    await play_daily(still_server, ada, 26, seconds=125)

    assert (await daily_status(ada))["share"].splitlines() == [
        f"samedeal Chateau daily {TODAY}",
        "🟩🟩🟩🟩🟩⬜⬜⬜⬜⬜ 26/52 in 2:05",
        "Rank 2 of 2",
        f"http://{still_server.address}/daily/chateau",
    ]


@pytest.mark.parametrize(("outage_s", "left_s"), [(20, 1680), (31, 1700), (2 * DAY_S, 1700)])
async def test_only_a_long_outage_gives_an_attempt_its_time_back(still_server, outage_s, left_s):
    ada = await still_server.wire("Ada")
    attempt = await open_daily(ada)
    still_server.clock.advance(100)

    (ada,) = await restart(still_server, ada, outage_s=outage_s)
    await ada.drain()
    (ada,) = await restart(still_server, ada)

    assert (await heard(ada, "room"))[-1]["time_left_ms"] == left_s * 1000
    await finish(ada, attempt, 1)
    assert (await board_of(ada, day=TODAY))["mine"]["time_ms"] == (1800 - left_s) * 1000


@pytest.mark.parametrize(
    ("type", "fields", "code", "words"),
    [
        ("daily", {"game": "klondike"}, "bad_request", "There is no game"),
        ("daily", {"game": "german-down"}, "not_found", "try german or chateau"),
        ("daily", {"game": "chateau", "day": TOMORROW}, "bad_request", "in the future"),
        ("dailies", {"day": "2026-02-30"}, "bad_request", "is not a day"),
        ("dailies", {"day": "01/03/2026"}, "bad_request", f"write it as {TODAY}"),
        ("dailies", {"day": ""}, "bad_request", "is not a day"),
        ("create", {"game": "chateau", "day": "2020-01-01"}, "not_found", "no Chateau daily"),
        ("leaderboard", {"game": "german-down"}, "not_found", "no daily for"),
        ("leaderboard", {"game": "german", "around": "Nobody"}, "not_found", "no player"),
        ("leaderboard", {"game": "german", "cursor": "é!"}, "bad_request", "not a cursor"),
        ("leaderboard", {"game": "german", "cursor": "abcd"}, "bad_request", "not a cursor"),
        ("history", {"cursor": ""}, "bad_request", "not a cursor"),
    ],
)
async def test_a_bad_request_gets_a_sentence(still_server, type, fields, code, words):
    refusal = await (await still_server.wire("Ada")).refused(type, **fields)
    assert refusal["code"] == code
    assert words in refusal["message"]


async def test_the_first_day_of_the_calendar_is_only_an_empty_day(still_server):
    ada = await still_server.wire("Ada")
    await play_daily(still_server, ada, 1)
    assert (await daily_status(ada, day="0001-01-01"))["streak"] == 0
    assert (await board_of(ada, day="0001-01-01", period="week"))["rows"] == []


@pytest.mark.slow
async def test_an_operator_can_give_another_game_a_daily(tmp_path):
    games = ("german-down",)
    async with LocalServer(tmp_path / "s.db", clock=HandClock(), daily_games=games) as server:
        ada = await server.wire("Ada")
        await ada.ok("daily", game="german-down")
        await ada.event("room", game="german-down", daily=TODAY, deal="winnable")
        assert column((await ada.ok("dailies"))["games"], "game", "attempt") == [
            ("german-down", "playing")
        ]
