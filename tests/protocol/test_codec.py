import itertools
import json

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from samedeal_protocol import Outcome, Refused
from samedeal_protocol.codec import JSON, MSGPACK, Unreadable
from samedeal_protocol.messages.racing import MakeMove, ProgressEvent
from samedeal_protocol.messages.rooms import Create


@pytest.mark.parametrize("codec", [JSON, MSGPACK])
def test_requests_round_trip(codec):
    for request in (Create("german", seed="Zoë 真", undo=False), MakeMove("r", 1, "3-7")):
        assert codec.decode_request(codec.encode_request(7, request)) == (7, request)


def test_defaults_stay_off_the_wire():
    frame = MSGPACK.encode_request(1, Create("german"))
    assert msgpack.unpackb(frame) == {"type": "create", "id": 1, "game": "german"}


@pytest.mark.parametrize(
    ("frame", "id", "cause"),
    [
        ("{", None, "one JSON object"),
        ("[]", None, "one JSON object"),
        (b"{}", None, "sent as text"),
        ("[" * 4000 + "]" * 4000, None, "one JSON object"),
        ('{"type": "rooms"}', None, "integer `id`"),
        ('{"type": "rooms", "id": true}', None, "integer `id`"),
        ('{"id": 1}', 1, "No `type`"),
        ('{"type": ["x"], "id": 1}', 1, "No `type`"),
        ('{"type": "fly", "id": 1}', 1, "Unknown request 'fly'"),
        ('{"type": "rooms", "id": 1, "x": 1}', 1, "unknown field `x`"),
        ('{"type": "join", "id": 1}', 1, "missing required field `room`"),
        ('{"type": "create", "id": 1, "game": "german", "seats": 0}', 1, "`seats`: expected"),
        ('{"type": "move", "id": 1, "race": "r", "seq": true, "move": "draw"}', 1, "`seq`"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_frame_is_refused_with_its_cause(frame, id, cause):
    asked_id, refusal = JSON.decode_request(frame)
    assert (asked_id, refusal.code) == (id, "bad_request")
    assert cause in refusal.message


values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text()
    | st.binary()
    | st.just(msgpack.ExtType(5, b"x")),
    lambda inner: st.lists(inner) | st.dictionaries(st.text() | st.binary(), inner),
    max_leaves=5,
)
near_requests = st.builds(
    lambda name, rest: msgpack.packb({**rest, "type": name, "id": 1}),
    st.sampled_from(["hello", "create", "move", "ready"]),
    st.dictionaries(st.sampled_from(["name", "game", "seq", "room", "\x1b", b"seats"]), values),
)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=250)
@given(st.binary() | values.map(msgpack.packb) | near_requests)
def test_any_bytes_give_a_request_or_a_printable_refusal(frame):
    id, request = MSGPACK.decode_request(frame)
    if isinstance(request, Refused):
        assert request.message.isprintable()
        assert msgpack.unpackb(MSGPACK.encode_reply(id, request))["code"] == "bad_request"
    else:
        assert MSGPACK.decode_request(MSGPACK.encode_request(id, request)) == (id, request)


@pytest.mark.parametrize("odd", [None, True, 1.0, -1, 2**64 - 1, "1", "move", b"move", [], {}])
def test_the_short_way_reads_a_move_as_the_general_way_does(odd):
    move = {"type": "move", "id": 1, "race": "r", "seq": 1, "move": "draw"}
    variants = [{**move, name: odd} for name in (*move, "extra")]
    variants += [{k: v for k, v in move.items() if k != name} for name in move]
    frames = [msgpack.packb(fields) for fields in variants] + [msgpack.packb(move) + b"\0"]
    frames += [json.dumps(fields, default=repr) for fields in variants] + [json.dumps(move) + "1"]
    for codec, frame in itertools.product((MSGPACK, JSON), frames):
        assert repr(codec.decode_request(frame)) == repr(codec._decode_any_request(frame))


def test_a_moves_reply_has_only_the_fields_that_apply():
    plain = Outcome(3, 9, "playing", False, True)
    fields = {"type": "ok", "id": 7, "seq": 3, "progress": 9, "status": "playing"}
    fields |= {"stuck": False, "can_undo": True}
    assert msgpack.unpackb(MSGPACK.encode_reply(7, plain)) == fields
    assert json.loads(JSON.encode_reply(7, replace(plain, card="8D"))) == fields | {"card": "8D"}


def test_clients_ignore_unknown_events_and_fields():
    assert JSON.decode_from_server('{"type": "confetti"}') is None
    frame = '{"type": "progress", "race": "r", "standings": [], "new": 1}'
    assert JSON.decode_from_server(frame) == ProgressEvent("r", [])


def test_a_broken_event_is_unreadable():
    with pytest.raises(Unreadable, match="standings"):
        JSON.decode_from_server('{"type": "progress", "race": "r"}')
