"""Starts, weekly times and days as typed in Berlin on Thursday 7 January 2027 at 18:00."""

import time
from datetime import UTC, datetime

import pytest
import tzlocal

from samedeal_client import SamedealError
from samedeal_client.terminal.text import times
from samedeal_client.terminal.text.typed import typed_times

NOW = datetime.fromisoformat("2027-01-07T17:00:00Z")


@pytest.fixture(autouse=True)
def move_to():
    """Sets this computer's zone."""
    with pytest.MonkeyPatch.context() as patch:

        def move(zone):
            patch.setenv("TZ", zone)
            time.tzset()
            tzlocal.reload_localzone()

        move("Europe/Berlin")
        yield move
    time.tzset()
    tzlocal.reload_localzone()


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
        ("in an hour", "Thursday 7 January 2027 at 19:00 CET"),
        ("in 20h", "Friday 8 January 2027 at 14:00 CET"),
        ("tomorrow 20h", "Friday 8 January 2027 at 20:00 CET"),
        ("20h30", "Thursday 7 January 2027 at 20:30 CET"),
        ("tomorrow 19.30", "Friday 8 January 2027 at 19:30 CET"),
        ("7.30 p.m. tomorrow", "Friday 8 January 2027 at 19:30 CET"),
        ("tomorrow noon", "Friday 8 January 2027 at 12:00 CET"),
        ("tomorrow 12am", "Friday 8 January 2027 at 00:00 CET"),
        ("tomorrow 12:30pm", "Friday 8 January 2027 at 12:30 CET"),
        ("thurs 7pm", "Thursday 7 January 2027 at 19:00 CET"),
        ("7pm on Tues.", "Tuesday 12 January 2027 at 19:00 CET"),
        ("１９：３０", "Thursday 7 January 2027 at 19:30 CET"),
        ("7:30\u202fPM", "Thursday 7 January 2027 at 19:30 CET"),
        ("Friday, January 8th, 2027 at 7 pm", "Friday 8 January 2027 at 19:00 CET"),
        ("the 3rd of Sept 19:30", "Friday 3 September 2027 at 19:30 CEST"),
        ("13.4.2027 19.30", "Tuesday 13 April 2027 at 19:30 CEST"),
        ("4/13 7pm", "Tuesday 13 April 2027 at 19:00 CEST"),
        ("2027-02-03 19:30 Europe/London", "Wednesday 3 February 2027 at 20:30 CET"),
        ("2027-02-03T19:30", "Wednesday 3 February 2027 at 19:30 CET"),
        ("2027-02-03T19:30:00.000Z", "Wednesday 3 February 2027 at 20:30 CET"),
        ("2027-02-03 10:00:00-05:00", "Wednesday 3 February 2027 at 16:00 CET"),
        ("2027-02-03 10:00 -05:00", "Wednesday 3 February 2027 at 16:00 CET"),
        ("3 Feb 10:00 -0500", "Wednesday 3 February 2027 at 16:00 CET"),
        ("21:30 GMT+2", "Thursday 7 January 2027 at 20:30 CET"),
        ("19:30 UTC − 2", "Thursday 7 January 2027 at 22:30 CET"),
        ("23:30 (UTC+5:30)", "Thursday 7 January 2027 at 19:00 CET"),
        ("7 July 7pm ET", "Thursday 8 July 2027 at 01:00 CEST"),
        ("7pm ET tomorrow", "Saturday 9 January 2027 at 01:00 CET"),
        ("7 July 10am Pacific time", "Wednesday 7 July 2027 at 19:00 CEST"),
        ("thursday 1pm EST", "Thursday 7 January 2027 at 19:00 CET"),
        ("friday 01:00 JST", "Thursday 14 January 2027 at 17:00 CET"),
        ("2027-10-31 02:30 CEST", "Sunday 31 October 2027 at 02:30 CEST"),
        ("2027-10-31 02:30 CET", "Sunday 31 October 2027 at 02:30 CET"),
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
        ("tomorrow 8h", "write 08:00 or 20:00"),
        ("20h", "write 20:00 or in 20h"),
        ("thursday 10:00-12:00", "looks like a range"),
        ("2027-02-03 10:00-12:00", "looks like a range"),
        ("tomorrow 10:00 – 12:00", "looks like a range"),
        ("tomorrow 7pm to 9pm", "looks like a range"),
        ("Friday 7 January 19:30", "2027-01-07 is a Thursday, and not a Friday"),
        ("monday tomorrow 19:30", "2027-01-08 is a Friday, and not a Monday"),
        ("3/4 19:30", "either of two days"),
        ("19:30 IST", "write Europe/Dublin or Asia/Jerusalem or Asia/Kolkata"),
        ("19:30 CST", "several time zones"),
        ("7 July 19:30 BST", "several time zones"),
        ("7 July 7pm EST", "on EDT, and not on EST"),
        ("7 July 19:30 CET", "on CEST, and not on CET"),
        ("tomorrow 19:30 Asia/Tokyo", "write 2027-01-08 or 2027-01-09"),
        ("19:30 London", "try Europe/London"),
        ("2027-03-14 02:30 ET", "the clocks go forward"),
        ("2027-11-07 01:30 America/New_York", "01:30 -0400 or 2027-11-07 01:30 -0500"),
        ("2027-03-28T02:30", "the clocks go forward"),
        ("19:30 am", "is not a time of day"),
        ("in 9999999 weeks", "the most is 366 days"),
        *[
            (typed, "is not a time that can be read: write 19:30")
            for typed in (
                *("next thursday 19:30", "friday midnight", "tomorrow 20", "1930", "in 1h 30"),
                *("tomorrow 7-9pm", "30 February 19:30", "13/04/27 19:30", "19:30 20:30"),
                *("yesterday 19:30", "monday friday 19:30", "9999-12-31 23:59", "19:3"),
                *("in 12h30", "in 10:30"),
            )
        ],
        ("03/04/2027 19:30", "write 2027-03-04 or 2027-04-03"),
        ("tomorrow", "has no time of day"),
        ("2027-03-28 02:30", "the clocks go forward"),
        ("2027-10-31 02:30", "write 2027-10-31 02:30 +0200 or 2027-10-31 02:30 +0100"),
        ("25:00", "is not a time of day"),
        ("", "is not a time that can be read"),
        ("in 99999999 years", "is not a time that can be read"),
    ],
)
def test_a_start_that_is_past_or_unclear_is_refused_with_the_reason(typed, why):
    with pytest.raises(SamedealError) as refusal:
        typed_times.start(typed, NOW)
    assert why in str(refusal.value)


@pytest.mark.parametrize(
    ("home", "typed", "in_utc"),
    [
        ("Asia/Kolkata", "7 July 19:30 IST", "14:00"),
        ("Europe/Dublin", "7 July 19:30 IST", "18:30"),
        ("Asia/Jerusalem", "7 Feb 19:30 IST", "17:30"),
        ("Asia/Shanghai", "7 July 19:30 CST", "11:30"),
        ("America/Chicago", "7 Feb 12:30 CST", "18:30"),
        ("Asia/Manila", "7 July 19:30 PST", "11:30"),
        ("America/Phoenix", "7 July 12:30 MST", "19:30"),
        ("Europe/London", "7 July 19:30 BST", "18:30"),
        ("Europe/London", "7 July 19:30 UTC", "19:30"),
    ],
)
def test_an_abbreviation_of_your_own_zone_means_that_zone(move_to, home, typed, in_utc):
    move_to(home)
    assert f"{typed_times.start(typed, NOW).astimezone(UTC):%H:%M}" == in_utc


@pytest.mark.parametrize(
    ("typed", "zone", "meant"),
    [
        ("thursday 19:30", None, ("thursday", "19:30:00", "Europe/Berlin")),
        ("every Thurs. at 7pm EST", None, ("thursday", "19:00:00", "America/New_York")),
        ("20h on Mondays", "PT", ("monday", "20:00:00", "America/Los_Angeles")),
        ("thu 7:30 pm", "GMT+2", ("thursday", "19:30:00", "UTC+02:00")),
        ("sun 19.30 CEST", None, ("sunday", "19:30:00", "Europe/Berlin")),
        ("sat noon america/new york", None, ("saturday", "12:00:00", "America/New_York")),
    ],
)
def test_a_weekly_time_is_on_the_clocks_of_a_place(typed, zone, meant):
    assert typed_times.weekly(typed, zone, NOW) == meant


def test_a_weekly_time_in_gmt_follows_the_clocks_of_those_who_call_theirs_so(move_to):
    assert typed_times.weekly("thu 19:30 GMT", None, NOW)[2] == "GMT"
    move_to("Europe/London")
    assert typed_times.weekly("thu 19:30 GMT", None, NOW)[2] == "Europe/London"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("thursday 10:00-12:00", "looks like a range"),
        ("thursday 7:30", "morning or evening"),
        ("monday, thursday 19:30", "needs a weekday and a time"),
        ("every other thursday 19:30", "needs a weekday and a time"),
        ("thursday 7 January 19:30", "needs a weekday and a time"),
        ("thursday 19:30 IST", "several time zones"),
    ],
)
def test_an_unclear_weekly_time_is_refused_with_the_reason(typed, why):
    with pytest.raises(SamedealError, match=why):
        typed_times.weekly(typed, None, NOW)


def test_a_day_is_the_next_such_day_or_today():
    typed = ["7 January", "Thursday", "2027-1-7", "thu 7 jan", "tomorrow", "wed", "6 Jan"]
    assert [str(typed_times.day(each, NOW)) for each in typed] == [
        *("2027-01-07", "2027-01-07", "2027-01-07", "2027-01-07"),
        *("2027-01-08", "2027-01-13", "2028-01-06"),
    ]
    for typed, why in [("Friday 7 January", "is a Thursday"), ("January", "is not a day")]:
        with pytest.raises(SamedealError, match=why):
            typed_times.day(typed, NOW)
