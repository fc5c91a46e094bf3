"""Starts and spans as people type them, read in Berlin on Thursday 7 January 2027 at 18:00."""

import time
from datetime import datetime

import pytest

from samedeal_client import SamedealError
from samedeal_client.terminal.text import times, typed_times

NOW = datetime.fromisoformat("2027-01-07T17:00:00Z")
MONTH_S = 31 * 86_400


@pytest.fixture(autouse=True)
def _in_berlin():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "Europe/Berlin")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("typed", "said_back"),
    [
        ("19:30", "Thursday 7 January 2027 at 19:30 CET"),
        ("7:30 pm", "Thursday 7 January 2027 at 19:30 CET"),
        (" 7PM ", "Thursday 7 January 2027 at 19:00 CET"),
        ("2027-01-07 19:30", "Thursday 7 January 2027 at 19:30 CET"),
        ("2027-02-03 19:30", "Wednesday 3 February 2027 at 19:30 CET"),
        ("tomorrow 20:00", "Friday 8 January 2027 at 20:00 CET"),
        ("tomorrow 18:00", "Friday 8 January 2027 at 18:00 CET"),
        ("tomorrow at 07:30", "Friday 8 January 2027 at 07:30 CET"),
        ("monday 19:30", "Monday 11 January 2027 at 19:30 CET"),
        ("thursday 19:30", "Thursday 7 January 2027 at 19:30 CET"),
        ("thursday 17:00", "Thursday 14 January 2027 at 17:00 CET"),
        ("7 Jan 19:30", "Thursday 7 January 2027 at 19:30 CET"),
        ("1 April 19:30", "Thursday 1 April 2027 at 19:30 CEST"),
        ("13/04/2027 19:30", "Tuesday 13 April 2027 at 19:30 CEST"),
        ("3 Jan 19:30", "Monday 3 January 2028 at 19:30 CET"),
        ("17:30 UTC", "Thursday 7 January 2027 at 18:30 CET"),
        ("19:30 UTC", "Thursday 7 January 2027 at 20:30 CET"),
        ("2027-10-31 02:30 +0100", "Sunday 31 October 2027 at 02:30 CET"),
        ("in 10m", "Thursday 7 January 2027 at 18:10 CET"),
        ("2 hours", "Thursday 7 January 2027 at 20:00 CET"),
        ("in 2 days at 19:30", "Saturday 9 January 2027 at 19:30 CET"),
    ],
)
def test_a_start_is_read_in_the_local_zone_and_said_back_in_full(typed, said_back):
    assert times.moment(typed_times.start(typed, NOW)) == said_back


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("17:30", "at 17:30 CET has passed. For the next day, write tomorrow 17:30"),
        ("2026-01-07 19:30", "Wednesday 7 January 2026 at 19:30 CET has passed"),
        ("7.30", "could be morning or evening: write 07:30 or 19:30"),
        ("7.30", "write 07:30 or 19:30"),
        ("03/04/2027 19:30", "write 2027-03-04 19:30 or 2027-04-03 19:30"),
        ("tomorrow", "has no time of day"),
        ("2027-03-28 02:30", "the clocks go forward"),
        ("2027-10-31 02:30", "write 2027-10-31 02:30 +0200 or 2027-10-31 02:30 +0100"),
        ("25:00", "is not a time that can be read"),
        ("", "is not a time that can be read"),
        ("in 99999999 years", "is not a time that can be read"),
    ],
)
def test_a_start_that_is_past_or_unclear_is_refused_with_the_reason(typed, why):
    with pytest.raises(SamedealError) as refusal:
        typed_times.start(typed, NOW)
    assert why in str(refusal.value)


def test_a_span_is_read_and_said_back():
    typed = ["90s", "10m", "2 days", "1h 30m", "1.5 hours", "1 week", "0"]
    assert [times.span(typed_times.span(each, MONTH_S)) for each in typed] == [
        *("1 minute 30 seconds", "10 minutes", "2 days", "1 hour 30 minutes"),
        *("1 hour 30 minutes", "7 days", "0 seconds"),
    ]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("5", "needs a unit"),
        ("2:30", "needs a unit"),
        ("-5m", "is not a span"),
        ("soon", "is not a span"),
        ("2 days at 9:00", "is not a span"),
        ("5 weeks", "the most is 31 days"),
    ],
)
def test_a_span_that_is_unclear_or_too_long_is_refused_with_the_reason(typed, why):
    with pytest.raises(SamedealError, match=why):
        typed_times.span(typed, MONTH_S)
