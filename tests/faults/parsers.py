"""The parsers that we wrote, each as a function of bytes that raises only if it finds a bug."""

import asyncio
import json
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import msgpack

from samedeal_client.terminal.moves.parsing import read_move
from samedeal_protocol import GAMES, Position, shuffle
from samedeal_protocol.codec import JSON, MSGPACK, Unreadable
from samedeal_protocol.errors import Refused
from samedeal_protocol.record_text import UnreadableRecord, read_record
from samedeal_protocol.verification import FalseRecord, verify
from samedeal_server.base.limits import Limits
from samedeal_server.net.routes import Visit
from tests.protocol.test_verification import chateau
from tests.support.servers import LocalServer

_REQUESTS = [
    {"type": "hello", "id": 1, "name": "Zoë", "token": "t" * 32},
    {"type": "create", "id": 2, "game": "german", "seats": 2, "seed": "x", "bots": ["easy"]},
    {"type": "move", "id": 3, "race": "r", "seq": 1, "move": "w-3"},
    {"type": "progress", "race": "r", "standings": []},
    {"type": "error", "id": None, "code": "x", "message": "y"},
]
_PATHS = [
    "/api/daily/german?day=2026-01-01&board=bots&limit=5&cursor=AAAA&around=Ada",
    "/api/leaderboard/Ch%C3%A2teau?period=week",
    "/api/players/Ada/history?cursor=AAAA",
    "/api/dailies?day=yesterday",
    "/api/races/abc",
    "/r/K7QP2M/",
    "/icon.svg",
]
# Sound input for each parser, for a fuzzer to start from.
SAMPLES = {
    "message": [
        dump(r) for r in _REQUESTS for dump in (msgpack.packb, lambda r: json.dumps(r).encode())
    ],
    "move": [b"3-7", b"w-2", b"12-f", b"draw", b"undo", b"10h", "9♠ to 10♥".encode(), b"3>7"],
    "record": [json.dumps(chateau()).encode(), json.dumps(chateau()).encode("utf-16")],
    "path": [path.encode() for path in _PATHS],
}


def message(data):
    for codec, frame in ((MSGPACK, data), (JSON, data.decode(errors="replace"))):
        id, request = codec.decode_request(frame)
        if isinstance(request, Refused):
            assert request.message.isprintable()
            assert (
                codec.decode_from_server(codec.encode_reply(id, request)).body.code == "bad_request"
            )
        else:
            assert codec.decode_request(codec.encode_request(id, request)) == (id, request)
        with suppress(Unreadable):
            codec.decode_from_server(frame)


_DEALS = [(GAMES[name], shuffle(GAMES[name], "fuzz")) for name in ("german", "chateau")]


def move(data):
    text = data.decode(errors="surrogateescape")
    for game, cards in _DEALS:
        for read in (lambda text, board: text, read_move):
            position = Position(game, cards)
            before = position.board.copy()
            try:
                position.play(meant := read(text, position.board))
            except Refused as refusal:
                assert refusal.message.isprintable()
                assert position.board == before
            else:
                assert meant in before.legal()


def record(data):
    try:
        verify(read_record(data))
    except (UnreadableRecord, FalseRecord) as error:
        assert str(error).isprintable()


@contextmanager
def parsers():
    """By name. Paths and queries go to the routes of a real server, with its database."""
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        server = LocalServer(Path(folder) / "db", limits=Limits().without_counts())

        def path(data):
            target = data.decode("ascii", "ignore")  # The HTTP library refuses any other byte.
            page = runner.run(
                server.parts.routes.get(Visit(target, "192.0.2.1", "http://cards.test", None))
            )
            assert page.status in (200, 302, 400, 403, 404), page.body
            assert all(value.isprintable() for _, value in page.headers())

        runner.run(server.start())
        try:
            runner.run(server.wire("Ada"))
            yield {"message": message, "move": move, "record": record, "path": path}
        finally:
            runner.run(server.__aexit__())
