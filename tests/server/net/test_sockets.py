"""HTTP and WebSocket as no well-behaved library sends them."""

import asyncio
import json
import logging

import pytest

from samedeal_server.base.limits import Limits
from samedeal_server.net import registry
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN
from tests.support.raw import (
    BINARY,
    CLOSE,
    CONTINUATION,
    PING,
    PONG,
    dial,
    frame,
    http_request,
    status_of,
    upgrade,
)
from tests.support.rigs import HeldCommit
from tests.support.servers import LocalServer
from tests.support.wires import begin_race

ASK = json.dumps({"type": "ping", "id": 7})


@pytest.fixture(autouse=True)
def _nothing_is_logged_as_an_error(caplog):
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


async def answer(raw):
    return json.loads((await raw.frame())[1])


async def test_fragments_make_one_request_with_pings_between_and_a_letter_split(still_server):
    hello = json.dumps({"type": "hello", "id": 1, "name": "Zoë"}, ensure_ascii=False).encode()
    cut = hello.index("ë".encode()) + 1
    parts = [
        frame(b"", last=False),
        frame(hello[:cut], CONTINUATION, last=False),
        frame(b"there?", PING),
        frame(b"unasked", PONG),
        frame(hello[cut:], CONTINUATION, last=False),
        frame(b"", CONTINUATION),
    ]
    async with dial(still_server, upgrade()) as raw:
        assert await raw.status() == 101
        raw.writer.write(b"".join(parts) + frame(ASK))
        assert await raw.frame() == (PONG, b"there?")
        assert (await answer(raw))["player"]["name"] == "Zoë"
        assert await answer(raw) == {"type": "ok", "id": 7}


async def test_a_handshake_and_a_request_may_come_a_byte_at_a_time(still_server):
    async def trickle(data):
        for byte in data:
            raw.writer.write(bytes([byte]))
            await asyncio.sleep(0)

    async with dial(still_server) as raw:
        await trickle(upgrade())
        assert await raw.status() == 101
        await trickle(frame(ASK))
        assert (await answer(raw))["id"] == 7


@pytest.mark.parametrize("count", [1, 200])
async def test_requests_sent_along_with_the_handshake_are_answered(still_server, count):
    async with dial(still_server, upgrade() + frame(ASK) * count) as raw:
        assert await raw.status() == 101
        assert [(await answer(raw))["id"] for _ in range(count)] == [7] * count


@pytest.mark.parametrize("last", [frame(b"\x03\xe8", CLOSE), frame(b"", 3)], ids=["close", "bad"])
async def test_a_handshake_with_an_ending_behind_it_is_closed(still_server, last):
    async with dial(still_server, upgrade() + last) as raw:
        await raw.reader.read()
    await (await still_server.wire()).ok("ping")


@pytest.mark.parametrize("ending", ["close", "eof"])
@pytest.mark.parametrize("count", [3, 200])
async def test_moves_sent_just_before_leaving_still_count(still_server, ending, count):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    requests = [{"type": "hello", "token": ada.token}] + [
        {"type": "move", "race": race, "seq": seq, "move": move}
        for seq, move in enumerate(GERMAN_WIN.moves[:count], 1)
    ]
    async with dial(still_server, upgrade()) as raw:
        assert await raw.status() == 101
        raw.writer.write(b"".join(frame(json.dumps({**each, "id": 1})) for each in requests))
        if ending == "close":
            raw.writer.write(frame(b"\x03\xe8", CLOSE))
        raw.writer.write_eof()
        await raw.reader.read()
    await ada.event("moved", seq=count)


async def test_a_ping_is_answered_while_a_request_waits_for_a_commit(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    with HeldCommit(still_server) as commit:
        await ada.send("move", race=race, seq=1, move="draw")
        await commit.reached()
        waiting = await ada.send("rooms")
        await (await ada.socket.ping())
    assert (await ada.reply(waiting))["type"] == "ok"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (frame(b"\xff"), 1007),
        (b"\x81\x02{}", 1002),
        (frame(b"", 3), 1002),
        (frame("{}", CONTINUATION), 1002),
        (frame("{", last=False) + frame("}"), 1002),
        (frame(b"x" * 126, PING), 1002),
        (b"\x82\xff" + (2**62).to_bytes(8), 1009),
        (frame(b"x" * 5000, BINARY, last=False) + frame(b"x" * 5000, CONTINUATION), 1009),
    ],
    ids=[
        "not-utf8",
        "unmasked",
        "opcode",
        "stray-fragment",
        "unfinished",
        "long-ping",
        "huge",
        "long-in-parts",
    ],
)
async def test_a_broken_frame_closes_with_its_code(still_server, data, code):
    async with dial(still_server, upgrade()) as raw:
        assert await raw.status() == 101
        raw.writer.write(data)
        assert await raw.close_code() == code


@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_nesting_as_deep_as_a_frame_allows_is_a_bad_request(still_server, codec):
    wire = await still_server.wire(codec=codec)
    for depth in (900, 4000):
        await wire.socket.send(
            '{"id": 1, "type": "join", "room": ' + "[" * depth + "]" * depth + "}"
            if codec == "json"
            else b"\x83\xa2id\x01\xa4type\xa4join\xa4room" + b"\x91" * depth + b"\x00"
        )
        await wire.event("error", code="bad_request")


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"GET /healthz HTTP/1.0\r\n\r\n", 200),
        (http_request("/../../etc/passwd"), 404),
        (http_request("/%2e%2e/%00/%ff"), 404),
        (http_request("/api/races/%00%ff"), 404),
        (http_request("/api/daily/german?day=%ff&limit=1e99"), 400),
        (http_request("/" + "a" * 9000), 414),
        (http_request("/", "Cookie: " + "a" * 9000), 431),
        (http_request("/", *["Cookie: " + "a" * 4000] * 5), 400),
        (upgrade().replace(b"Version: 13", b"Version: 8"), 400),
        (upgrade(None, "Sec-WebSocket-Protocol: ,;"), 400),
        (b"POST /api/rooms HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}", 400),
        (b"\x16\x03\x01\x02\x00\x01\x00\r\n", 400),
        ("GET /é HTTP/1.1\r\n\r\n".encode(), 400),
    ],
    ids=lambda value: repr(value)[:40],
)
async def test_an_odd_http_request_gets_a_status(still_server, request_bytes, status):
    assert await status_of(still_server, request_bytes) == status


async def test_a_client_that_closes_its_half_still_gets_the_answer(still_server):
    async with dial(still_server, http_request("/api/dailies")) as raw:
        raw.writer.write_eof()
        assert await raw.status() == 200


async def test_a_handshake_that_never_ends_is_cut_and_an_open_socket_is_not(tmp_path):
    async with LocalServer(tmp_path / "db", limits=Limits(handshake_s=1)) as server:
        wire = await server.wire()
        async with dial(server) as mute, dial(server, upgrade()[:-2]) as slow:
            assert (await mute.reader.read(), await slow.reader.read()) == (b"", b"")
        await wire.ok("ping")
        assert server.meters.evictions == {"handshake": 2}


async def test_a_silent_client_is_pinged_and_then_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "KEEPALIVE_S", 0.1)
    async with LocalServer(tmp_path / "db") as server:
        alive = await server.wire()
        async with dial(server, upgrade()) as raw:
            assert await raw.status() == 101
            assert await raw.reader.read() == b"\x89\x00" * 2
        await alive.ok("ping")
        assert server.meters.evictions == {"silence": 1}
