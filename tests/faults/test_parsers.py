import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.faults.parsers import SAMPLES, parsers

ODD = [
    b"%00",
    b"%ff",
    b"\\ud800",
    b"1e999",
    b"-1",
    b"9" * 30,
    b"9" * 5000,
    b"[" * 2000,
    b"null",
    b"\x1b",
]


@st.composite
def damaged(draw, samples):
    """A sound sample, with up to three stretches replaced."""
    data = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(data)))
        patch = draw(
            st.binary(max_size=4) | st.sampled_from(ODD) | st.text(max_size=2).map(str.encode)
        )
        data = data[:start] + patch + data[start + draw(st.integers(0, 6)) :]
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_any_input_is_read_or_refused_in_printable_words(name):
    with parsers() as by_name:

        @settings(derandomize=True, deadline=None, max_examples=400, database=None)
        @given(st.binary() | damaged(SAMPLES[name]))
        def holds(data):
            by_name[name](data)

        holds()
