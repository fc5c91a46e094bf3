"""The shortcut past the frame parser reads what the parser would have."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets import Frame, ServerProtocol
from websockets.frames import BINARY, PING, TEXT

from samedeal_server.net.shortcut import Shortcut
from tests.support import raw

# Each holds what looks like a frame, for a read that starts inside it.
DECOY = raw.frame(b"decoy", raw.BINARY)
PAYLOADS = st.binary(max_size=200) | st.sampled_from([DECOY, bytes(125), bytes(126), b""])
MESSAGES = (
    st.tuples(st.just(BINARY), PAYLOADS)
    | st.tuples(st.just(TEXT), st.text(max_size=50).map(str.encode))
    | st.just((PING, DECOY))
)


def receive(reads):
    """The messages, and how many of them took the shortcut."""
    parser, shortcut, messages, taken = ServerProtocol(), Shortcut(), [], 0
    for data in [raw.upgrade(), *reads]:
        if (message := shortcut.read(data)) is not None:
            text = isinstance(message, str)
            messages.append((TEXT, message.encode()) if text else (BINARY, message))
            taken += 1
        else:
            parser.receive_data(data)
            shortcut.note_parsed(data, events := parser.events_received())
            messages += [(e.opcode, bytes(e.data)) for e in events if isinstance(e, Frame)]
    return messages, taken


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(MESSAGES, st.sets(st.integers(0, 12)), st.booleans()), max_size=8))
def test_however_the_stream_is_cut_into_reads(sent):
    reads = [b""]
    for (opcode, payload), cuts, masked in sent:
        whole = (
            Frame(opcode, payload).serialize(mask=True) if masked else raw.frame(payload, opcode)
        )
        edges = sorted(cuts)
        first, *rest = (whole[a:b] for a, b in zip([0, *edges], [*edges, None], strict=True))
        reads[-1] += first
        reads += rest
    assert receive(filter(None, reads))[0] == [message for message, _, _ in sent]


def test_it_is_shut_inside_a_frame_and_opens_again_after_it():
    outer, long = raw.frame(DECOY, raw.BINARY), raw.frame(bytes(300), raw.BINARY)
    messages, taken = receive([DECOY, outer[:6], outer[6:], long, DECOY])
    assert [payload for _, payload in messages] == [b"decoy", DECOY, bytes(300), b"decoy"]
    assert taken == 2


def test_text_that_is_not_utf_8_is_left_to_the_parser():
    assert receive([raw.frame(b"\xff"), raw.frame("ë")]) == (
        [(TEXT, b"\xff"), (TEXT, "ë".encode())],
        1,
    )
