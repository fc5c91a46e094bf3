import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol import Refused
from samedeal_protocol.codec import JSON, MSGPACK, Unreadable
from samedeal_protocol.events import ProgressEvent
from samedeal_protocol.requests import Create, MakeMove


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
    asked = JSON.decode_request(frame)
    assert (asked.id, asked.request.code) == (id, "bad_request")
    assert cause in asked.request.message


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


@settings(derandomize=True, deadline=None, max_examples=250)
@given(st.binary() | values.map(msgpack.packb) | near_requests)
def test_any_bytes_give_a_request_or_a_printable_refusal(frame):
    id, request = MSGPACK.decode_request(frame)
    if isinstance(request, Refused):
        assert request.message.isprintable()
        assert msgpack.unpackb(MSGPACK.encode_reply(id, request))["code"] == "bad_request"
    else:
        assert MSGPACK.decode_request(MSGPACK.encode_request(id, request)) == (id, request)


def test_clients_ignore_unknown_events_and_fields():
    assert JSON.decode_from_server('{"type": "confetti"}') is None
    frame = '{"type": "progress", "race": "r", "standings": [], "new": 1}'
    assert JSON.decode_from_server(frame) == ProgressEvent("r", [])


def test_a_broken_event_is_unreadable():
    with pytest.raises(Unreadable, match="standings"):
        JSON.decode_from_server('{"type": "progress", "race": "r"}')
