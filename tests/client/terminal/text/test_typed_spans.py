"""Spans of time as people type them."""

import pytest

from samedeal_client import SamedealError
from samedeal_client.terminal.text import times
from samedeal_client.terminal.text.typed import typed_spans

MONTH_S = 31 * 86_400


@pytest.mark.parametrize(
    ("said_back", "spellings"),
    [
        ("1 minute 30 seconds", ["90s", "1m30s", "1.5 min", " 90 SECS "]),
        ("30 minutes", ["30m", "half an hour"]),
        ("1 hour 30 minutes", ["1h 30m", "1.5 hours", "1,5h", "an hour and 30 minutes"]),
        ("2 days", ["2 days", "2d", "two days", "1 day, 24 hrs"]),
        ("7 days", ["1 week", "a week", "1w"]),
        ("0 seconds", ["0", "0s"]),
    ],
)
def test_a_span_is_read_and_said_back(said_back, spellings):
    assert {times.span(typed_spans.span(each, MONTH_S)) for each in spellings} == {said_back}


@pytest.mark.parametrize(
    ("why", "spellings"),
    [
        ("needs a unit", ["5", "2:30", "1h 30", "1h30", "2 days 12", "2 days at 9:00"]),
        ("is not a span", ["-5m", "soon", "", "1 month", "500ms", "1,000s", "1-2 days", "1h 2h"]),
        ("the most is 31 days", ["5 weeks"]),
    ],
)
def test_a_span_that_is_unclear_or_too_long_is_refused_with_the_reason(why, spellings):
    for typed in spellings:
        with pytest.raises(SamedealError, match=why):
            typed_spans.span(typed, MONTH_S)
