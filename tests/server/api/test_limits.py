import asyncio
import json
from contextlib import AsyncExitStack
from dataclasses import replace
from ipaddress import ip_network

import pytest

from samedeal_server.base.limits import Limits
from samedeal_server.workers.worker import Worker
from tests.support.clocks import HandClock
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN
from tests.support.parties import GERMAN, code_of, column, open_room, players
from tests.support.raw import PING, dial, frame, http_request, status_of, upgrade
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play


@pytest.fixture
async def limited(tmp_path):
    """Starts a server with these limits, where time stands still."""
    async with AsyncExitStack() as stack:

        async def start(**limits):
            settings = {"limits": replace(Limits(), **limits), "clock": HandClock()}
            proxies = (ip_network("127.0.0.1"),)
            server = LocalServer(tmp_path / "db", trusted_proxies=proxies, **settings)
            return await stack.enter_async_context(server)

        yield start


async def passes_after_its_wait(server, wire, type, why, **fields):
    refusal = await wire.refused(type, **fields)
    assert (refusal["code"], why in refusal["message"]) == ("rate_limited", True), refusal
    server.clock.advance((refusal["retry_ms"] - 1) / 1000)
    assert await code_of(wire, type, **fields) == "rate_limited"
    server.clock.advance(0.001)
    return await wire.ok(type, **fields)


async def finished_chateau(wire):
    _, race = await begin_race(wire, game=CHATEAU_WIN.game, seed=CHATEAU_WIN.seed)
    await wire.ok("done", race=race)
    return race


@pytest.mark.slow
async def test_a_club_of_40_behind_one_address_meets_no_limit(still_server):
    async def arrive(number):
        for path in ("/", "/api/info", "/api/games", "/api/rooms", "/api/dailies"):
            assert await status_of(still_server, http_request(path)) == 200
        wire = await still_server.wire(f"Member {number}")
        assert await code_of(wire, "join", room="TYPO") == "not_found"
        await still_server.wire(token=wire.token)  # A second tab.
        return wire

    club = await asyncio.gather(*map(arrive, range(40)))
    _, race = await begin_race(*club, **GERMAN)
    await asyncio.gather(*(play(wire, race, GERMAN_WIN.moves[:104]) for wire in club))
    for wire in club:
        await wire.ok("done", race=race)
        await wire.ok("leaderboard", game="german")
    assert column((await club[0].event("result"))["standings"], "move_count") == [104] * 40


async def test_whole_games_sent_at_once_meet_no_limit(still_server):
    ada = await still_server.wire("Ada")
    for _ in range(2):
        _, race = await begin_race(ada, **GERMAN)
        last = (await play(ada, race, GERMAN_WIN.moves))[-1]
        assert (last["status"], last["progress"]) == ("won", 104)


async def test_requests_are_limited_for_each_connection(limited):
    server = await limited(requests_per_10s=5)
    hasty, other = await server.wire(), await server.wire()
    for _ in range(5):
        await hasty.ok("ping")
    await other.ok("ping")
    await passes_after_its_wait(server, hasty, "ping", "requests on this connection")


@pytest.mark.parametrize(
    "flood",
    [frame('{"type": "ping", "id": 1}'), frame("{"), frame(b"", PING), frame(b"", 0, last=False)],
    ids=["requests", "garbage", "pings", "empty-fragments"],
)
async def test_a_flood_is_closed_and_a_race_goes_on(limited, flood):
    server = await limited(requests_per_10s=20, refusals_per_10s=20)
    ada = await server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    async with dial(server, upgrade()) as raw:
        assert await raw.status() == 101
        start = frame("", last=False) if flood[0] == 0 else b""
        raw.writer.write(start + flood * 1000)
        await play(ada, race, ["draw"])
        assert await raw.close_code() == 1008
    assert server.meters.evictions == {"flood": 1}


async def test_a_long_burst_within_the_limit_is_slowed_but_loses_nothing(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    replies = await play(ada, race, ["4-1", "undo"] * 250)
    assert column(replies, "seq") == list(range(1, 501))


async def test_connections_are_limited_for_an_address_until_one_closes(limited):
    server = await limited(connections_per_address=1)
    async with dial(server, upgrade("192.0.2.1")) as first:
        assert await first.status() == 101
        async with dial(server, upgrade("192.0.2.1")) as second:
            assert (await second.status(), "Retry-After" in second.head) == (429, True)
            assert "1 connections" in json.loads(await second.reader.read())["message"]
        assert await status_of(server, upgrade("192.0.2.2")) == 101
    while await status_of(server, upgrade("192.0.2.1")) != 101:
        pass


async def test_an_address_at_its_limit_is_refused_before_it_sends_anything(tmp_path):
    settings = {"limits": Limits(connections_per_address=1), "trusted_proxies": ()}
    async with LocalServer(tmp_path / "db", **settings) as server:
        await server.wire()
        assert await status_of(server, b"") == 429


async def test_a_full_server_refuses_newcomers_and_serves_the_rest(limited):
    server = await limited(connections=2)
    ada, _ = await players(server, 2)
    assert await status_of(server, upgrade("192.0.2.1")) == 503
    await ada.ok("ping")


async def test_http_requests_are_limited_but_never_the_health_check(limited):
    server = await limited(http_per_minute=2)
    assert [(await server.get("/api/info"))[0] for _ in range(2)] == [200, 200]
    status, headers, _ = await server.get("/api/info")
    assert (status, headers["Retry-After"]) == (429, "30")
    assert await status_of(server, upgrade()) == 429
    assert (await server.get("/healthz"))[0] == 200
    server.clock.advance(30)
    assert (await server.get("/api/info"))[0] == 200


async def test_queries_share_one_limit_over_http_and_the_socket(limited):
    server = await limited(queries_per_minute=1)
    assert (await server.get("/api/rooms"))[0] == 200
    await passes_after_its_wait(server, await server.wire(), "rooms", "queries")
    assert (await server.get("/api/rooms"))[0] == 429


@pytest.mark.slow
@pytest.mark.parametrize(
    ("type", "fields", "queries"),
    [
        ("record", {}, 2),
        ("move", {"seq": 1, "move": "4-1"}, 12),
        ("create", {"game": GERMAN_WIN.game}, 12),
    ],
)
async def test_a_long_record_counts_as_several_queries(limited, type, fields, queries):
    server = await limited(queries_per_minute=20, requests_per_10s=None)
    ada = await server.wire("Ada")
    room, race = await begin_race(ada, **GERMAN)
    await play(ada, race, ["4-1", "undo"] * 1000)
    await ada.ok("done", race=race)
    await ada.ok("leave", room=room)

    await ada.ok(type, **{"from_race" if type == "create" else "race": race}, **fields)

    answers = [(await server.get("/api/rooms"))[0] for _ in range(20)]
    assert answers.count(429) == queries


async def test_registrations_are_limited_but_not_returns(limited):
    server = await limited(registrations_per_hour=2)
    ada, _ = await players(server, 2)
    await server.wire(token=ada.token)
    await passes_after_its_wait(server, await server.wire(), "hello", "new players", name="Cy")


async def test_wrong_guesses_stop_guessing_but_shut_nobody_out_of_their_own(limited):
    server = await limited(wrong_guesses_per_10_minutes=3)
    ada, guesser = await players(server, 2)
    room, stranger = await open_room(ada), await server.wire()
    assert await code_of(guesser, "join", room="BBBBBB") == "not_found"
    assert await code_of(stranger, "hello", token="x" * 43) == "unauthorized"
    assert await code_of(stranger, "hello", code="BBBBB-BBBBB") == "unauthorized"

    assert await code_of(stranger, "hello", token="y" * 43) == "rate_limited"
    assert await code_of(stranger, "hello", code="CCCCC-CCCCC") == "rate_limited"
    await (await server.wire(token=ada.token)).ok("ready", room=room)
    await passes_after_its_wait(server, guesser, "join", "wrong codes", room=room)


async def test_new_rooms_are_limited_for_an_address(limited):
    server = await limited(new_rooms_per_hour=1)
    ada, bob = await players(server, 2)
    await open_room(ada)
    await passes_after_its_wait(server, bob, "create", "new rooms", game="german")


async def test_the_server_holds_only_so_many_rooms(limited):
    server = await limited(rooms=1)
    ada, bob = await players(server, 2)
    room = await open_room(ada)
    assert "no space for another room" in (await bob.refused("create", game="german"))["message"]
    await ada.ok("leave", room=room)
    await open_room(bob)


async def test_only_so_many_rooms_have_house_bots(limited):
    server = await limited(rooms_with_bots=1)
    ada, bob = await players(server, 2)
    first, second = await open_room(ada, bots=["easy"]), await open_room(bob)
    assert await code_of(bob, "create", game="german", bots=["easy"]) == "rate_limited"
    assert "bots are all busy" in (await bob.refused("add_bot", room=second))["message"]
    await ada.ok("leave", room=first)
    await bob.ok("add_bot", room=second)


async def test_a_connection_watches_only_so_many_rooms_even_if_it_asks_at_once(limited):
    server = await limited(watched_rooms=2)
    ada, fan = await players(server, 2)
    rooms = [await open_room(ada) for _ in range(3)]
    ids = [await fan.send("watch", room=room) for room in rooms]
    assert [(await fan.reply(id)).get("code") for id in ids] == [None, None, "rate_limited"]
    await fan.ok("leave", room=rooms[0])
    await fan.ok("watch", room=rooms[2])


async def test_a_device_too_many_signs_the_oldest_out(limited):
    server = await limited(devices=2)
    ada = await server.wire("Ada")
    key, tokens = (await ada.ok("recovery"))["code"], [ada.token]
    for _ in range(2):
        server.clock.advance(0.1)
        tokens.append((await (await server.wire()).ok("hello", code=key))["token"])
    replies = [await (await server.wire()).ask("hello", token=token) for token in tokens]
    assert [reply.get("code") for reply in replies] == ["unauthorized", None, None]


@pytest.mark.slow
async def test_analyses_are_limited_for_an_address(limited):
    server = await limited(analyses_per_minute=1)
    ada = await server.wire("Ada")
    race = await finished_chateau(ada)
    await ada.ok("analyse", race=race)
    await passes_after_its_wait(server, ada, "analyse", "analyses", race=race)


async def test_an_analysis_too_many_is_refused_without_waiting_for_the_rest(limited, monkeypatch):
    server = await limited(analysis_jobs=1)
    ada = await server.wire("Ada")
    first, second = [await finished_chateau(ada) for _ in range(2)]
    monkeypatch.setattr(Worker, "run", lambda *_, **__: asyncio.Event().wait())
    await ada.send("analyse", race=first)
    assert "busy with other analyses" in (await ada.refused("analyse", race=second))["message"]


async def test_a_refusal_for_being_busy_costs_the_asker_nothing(limited, monkeypatch):
    server = await limited(analysis_jobs=1, analyses_per_minute=2)
    ada = await server.wire("Ada")
    first, second = [await finished_chateau(ada) for _ in range(2)]
    monkeypatch.setattr(Worker, "run", lambda *_, **__: asyncio.Event().wait())
    await ada.send("review", race=first)
    for _ in range(3):
        assert "busy with other" in (await ada.refused("review", race=second))["message"]


async def test_slow_readers_together_hold_only_so_much_memory(limited):
    server = await limited(all_outboxes_bytes=100_000, outbox_bytes=2**40, requests_per_10s=None)
    ada, meters = await server.wire("Ada"), server.meters
    async with AsyncExitStack() as stack:
        dials = [dial(server, upgrade(), narrow=True) for _ in range(3)]
        deaf = [await stack.enter_async_context(each) for each in dials]
        for raw in deaf:
            assert await raw.status() == 101
            raw.writer.transport.pause_reading()
        for _ in range(1000):
            for raw in deaf:
                raw.writer.write(frame('{"type": "?", "id": 1}') * 20)
            await ada.ok("ping")
            if meters.evictions:
                break
    assert set(meters.evictions) == {"outbox"}
    await ada.ok("ping")


async def test_info_states_each_limit_in_force(limited):
    server = await limited(rooms=7, devices=None)
    stated = json.loads((await server.get("/api/info"))[2])["limits"]
    assert (stated["rooms"], "devices" in stated) == (7, False)
    assert stated["moves_per_game"] >= 5000
