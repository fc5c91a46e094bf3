import json

import msgpack
import pytest
from websockets import ConnectionClosedError
from websockets.asyncio.client import connect

from tests.support.parties import GERMAN, STOCK, code_of, column, open_room, players, settle
from tests.support.wires import begin_race, play

CODECS = ["json", "msgpack", None]

# One request of each type that has the right shape.
SHAPES = {
    "hello": {"name": "Eve"},
    "create": {"game": "german", "deal": "shuffled"},
    "join": {"room": "R"},
    "ready": {"room": "R"},
    "start": {"room": "R"},
    "remove": {"room": "R", "player": "p"},
    "watch": {"room": "R"},
    "leave": {"room": "R"},
    "move": {"race": "r", "seq": 1, "move": "draw"},
    "board": {"race": "r"},
    "done": {"race": "r"},
    "record": {"race": "r"},
    "rooms": {},
    "ping": {},
}

UNREADABLE = {
    "json": [
        *("", "{", "[]", "null", "7", '"ping"', '{"type":"ping","id":1} x', "[" * 1900),
        *('{"type":"ping"}', '{"type":"ping","id":"1"}', '{"type":"ping","id":true}'),
        *('{"type":"ping","id":1.5}', '{"type":"ping","id":NaN}', '{"type":"ping","id":null}'),
        msgpack.packb({"type": "ping", "id": 1}),
    ],
    "msgpack": [
        *(b"", b"\xc1", b"\x82\xa4type", b"\x91" * 1900, b"\xdf\xff\xff\xff\xff", b"\xa1\xff"),
        *(msgpack.packb([]), msgpack.packb({1: 2}), b"\x81\x90\x01"),
        msgpack.packb({"type": "ping", "id": 1}) + b"\x00",
        msgpack.packb({"type": "ping", "id": float("nan")}),
        msgpack.packb({"type": "ping", "id": msgpack.ExtType(5, b"x")}),
        json.dumps({"type": "ping", "id": 1}),
    ],
}


@pytest.mark.parametrize(
    ("offered", "chosen"),
    [
        (["samedeal.v1.msgpack"], "samedeal.v1.msgpack"),
        (["samedeal.v1.json"], "samedeal.v1.json"),
        (["samedeal.v9.json", "samedeal.v1.msgpack"], "samedeal.v1.msgpack"),
        (None, None),
    ],
)
async def test_the_subprotocol_decides_the_kind_of_frame(still_server, offered, chosen):
    binary = chosen == "samedeal.v1.msgpack"
    dump, load = (msgpack.packb, msgpack.unpackb) if binary else (json.dumps, json.loads)
    url = f"ws://{still_server.address}/ws"
    async with connect(url, subprotocols=offered, proxy=None) as socket:
        await socket.send(dump({"type": "ping", "id": -5}))
        frame = await socket.recv()

    assert socket.subprotocol == chosen
    assert isinstance(frame, bytes if binary else str)
    assert (load(frame)["type"], load(frame)["id"]) == ("ok", -5)


async def test_every_codec_carries_the_same_maps(still_server):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, **GERMAN, boards="live")
    spectators = [await still_server.wire(codec=codec) for codec in CODECS]
    for spectator in spectators:
        await spectator.ok("watch", room=room)
    await play(ada, race, ["4-1", "undo", "draw"])
    await ada.ok("done", race=race)
    await bob.ok("done", race=race)
    await settle(*spectators)

    assert {"room", "board", "moved", "progress", "result"} <= {*column(spectators[0].log, "type")}
    for wire in spectators:
        wire.log[1].pop("watching", None)  # Each found those who came before.
    assert spectators[0].log == spectators[1].log == spectators[2].log


@pytest.mark.parametrize("codec", CODECS)
async def test_an_unreadable_frame_gets_an_error_with_a_null_id(still_server, codec):
    wire = await still_server.wire(codec=codec)
    for frame in UNREADABLE[codec or "json"]:
        await wire.socket.send(frame)
        assert (await wire.reply(None))["code"] == "bad_request", frame
    assert await wire.drain() == []


@pytest.mark.parametrize("codec", CODECS)
async def test_an_unknown_or_missing_type_is_a_bad_request(still_server, codec):
    wire = await still_server.wire(codec=codec)
    for type in ("shuffle", "", "PING", "ok", None, 3, ["ping"], {"a": 1}):
        assert await code_of(wire, type) == "bad_request", type


@pytest.mark.parametrize("codec", CODECS)
async def test_an_unknown_field_is_refused_by_name(still_server, codec):
    wire = await still_server.wire("Ada", codec=codec)
    for type, fields in SHAPES.items():
        error = await wire.refused(type, **fields, colour="red")
        assert (error["code"], "colour" in error["message"]) == ("bad_request", True), error


@pytest.mark.parametrize("codec", CODECS)
async def test_a_field_of_the_wrong_type_is_refused_by_name(still_server, codec):
    wire = await still_server.wire("Ada", codec=codec)
    odd = [b"bytes", msgpack.ExtType(5, b"x"), float("nan")] if codec == "msgpack" else []
    for type, fields in SHAPES.items():
        for name, right in fields.items():
            for wrong in (True, 1.5, [right], {}, "1" if right == 1 else 1, *odd):
                error = await wire.refused(type, **{**fields, name: wrong})
                assert (error["code"], name in error["message"]) == ("bad_request", True), error


async def test_a_missing_field_is_refused_by_name(still_server):
    wire = await still_server.wire("Ada")
    for type, fields in SHAPES.items():
        for name in fields.keys() & {"game", "room", "race", "player", "seq", "move"}:
            error = await wire.refused(type, **{k: v for k, v in fields.items() if k != name})
            assert (error["code"], name in error["message"]) == ("bad_request", True), error


async def test_only_watching_and_reading_work_before_hello(still_server):
    ada = await still_server.wire("Ada")
    room, race = await begin_race(ada)
    stranger = await still_server.wire()
    real = {"room": room, "race": race, "player": ada.id}

    for type in ("create", "join", "ready", "start", "remove", "move", "board", "done"):
        fields = {name: real.get(name, value) for name, value in SHAPES[type].items()}
        assert await code_of(stranger, type, **fields) == "unauthorized", type
    await stranger.ok("rooms")
    await stranger.ok("watch", room=room)
    await stranger.ok("leave", room=room)


async def test_an_unknown_room_or_race_is_not_found(still_server):
    wire = await still_server.wire("Ada")
    for type, fields in SHAPES.items():
        if fields.keys() & {"room", "race"}:
            assert await code_of(wire, type, **fields) == "not_found", type


async def test_an_error_repeats_input_only_short_and_printable(still_server):
    wire = await still_server.wire("Ada")
    _, race = await begin_race(wire)
    text = "\x1b[2J\r\n\u202e" + "x" * 1500
    errors = [
        await wire.refused(text),
        await wire.refused("ping", **{text: 1}),
        await wire.refused("join", room=text),
        await wire.refused("record", race=text),
        await wire.refused("create", game=text, deal="shuffled"),
        await wire.refused("create", game="german", deal=text),
        await wire.refused("move", race=race, seq=1, move=text),
    ]
    for message in column(errors, "message"):
        assert message.isprintable()
        assert len(message) < 500


@pytest.mark.parametrize("codec", CODECS)
async def test_only_an_oversized_frame_closes_the_connection(still_server, codec):
    ada, bob = await still_server.wire("Ada", codec=codec), await still_server.wire("Bob")
    _, race = await begin_race(ada, bob)
    assert await code_of(ada, "join", room="X" * 2000) == "not_found"

    with pytest.raises(ConnectionClosedError) as closed:
        await ada.ask("join", room="X" * 65537)

    assert closed.value.rcvd.code == 1009
    await play(bob, race, ["draw"])
    await play(await still_server.wire(token=ada.token), race, ["draw"])


@pytest.mark.parametrize("codec", CODECS)
async def test_pipelined_requests_take_effect_in_order_with_one_reply_each(still_server, codec):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    wire = await still_server.wire(codec=codec)
    moves = ["4-1", "undo"] * 70 + ["draw"]

    ids = [await wire.send("hello", token=ada.token)]
    for seq, move in enumerate(moves, 1):
        if seq % 20 == 0:
            ids.append(await wire.send("move", race=race, seq=seq, move="1-1"))
        ids.append(await wire.send("move", race=race, seq=seq, move=move))
    board = await wire.ok("board", race=race)

    assert (board["seq"], board["waste"]) == (len(moves), [STOCK[0]])
    assert [message["id"] for message in wire.log if "id" in message] == [*ids, board["id"]]
    assert [m["code"] for m in wire.log if m["type"] == "error"] == ["illegal_move"] * 7


async def test_a_room_code_is_read_in_any_case(still_server):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada)
    assert (await bob.ok("join", room=f" {room.lower()} "))["room"] == room
