from datetime import date
from itertools import islice

import pytest

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.tournaments import CreateTournament
from samedeal_server.club_rules.schedule import Plan
from samedeal_server.club_rules.weeks import Weekly, read_weekly
from samedeal_server.scoring.days import timestamp
from tests.support.clocks import wall_ms

WINTER, SUMMER = date(2027, 1, 7), date(2027, 7, 8)


@pytest.mark.parametrize(
    ("now", "starts"),
    [
        ("2026-03-21T00:00Z", ["2026-03-22T01:30", "2026-03-29T01:30", "2026-04-05T00:30"]),
        ("2026-10-17T00:00Z", ["2026-10-18T00:30", "2026-10-25T00:30", "2026-11-01T01:30"]),
        ("2026-10-25T01:00Z", ["2026-11-01T01:30", "2026-11-08T01:30", "2026-11-15T01:30"]),
    ],
)
def test_a_time_that_is_skipped_or_comes_twice_gives_one_start(now, starts):
    weekly = Weekly("sunday", "02:30", "Europe/Berlin")
    days = islice(weekly.days_after(wall_ms(now)), 3)
    assert [weekly.start_ms(day) for day in days] == [wall_ms(f"{each}Z") for each in starts]


@pytest.mark.parametrize(
    ("zone", "in_utc"),
    [
        *[(zone, ["17:00", "16:00"]) for zone in ("EST", "ET", "edt", "America/New_York")],
        *[(zone, ["10:00", "10:00"]) for zone in ("GMT+2", "utc +2", "+02:00", "Etc/GMT-2")],
        ("UTC-3", ["15:00", "15:00"]),
        ("UTC+5:30", ["06:30", "06:30"]),
        ("PST", ["20:00", "19:00"]),
        ("CEST", ["11:00", "10:00"]),
        ("GMT", ["12:00", "12:00"]),
    ],
)
def test_an_abbreviation_follows_its_places_clocks_and_an_offset_is_added_to_utc(zone, in_utc):
    weekly = read_weekly("thursday", "12:00", zone)
    assert [timestamp(weekly.start_ms(day))[11:16] for day in (WINTER, SUMMER)] == in_utc


@pytest.mark.parametrize(
    ("time", "zone", "why"),
    [
        ("19:30", "IST", "Asia/Kolkata"),
        ("19:30", "MST", "America/Denver or America/Phoenix"),
        ("19:30", "GMT+25", "write one like Europe/Berlin or UTC+2"),
        ("19:30", "GMT2", "write one like Europe/Berlin or UTC+2"),
        ("19:30", "Europe/Berln", "try Europe/Berlin"),
        ("19:30:15", "UTC", "write 19:30"),
        ("10:00-12:00", "UTC", "not a time of day"),
        ("19", "UTC", "not a time of day"),
    ],
)
def test_what_is_unclear_is_refused_with_advice_that_holds(time, zone, why):
    with pytest.raises(Refused) as refusal:
        read_weekly("thursday", time, zone)
    assert why in refusal.value.message


def test_a_week_cannot_be_put_back_once_the_time_that_it_was_moved_to_has_passed():
    now_ms, moved_ms = wall_ms("2026-03-01T12:00Z"), wall_ms("2026-03-03T12:00Z")
    plan = Plan(
        "PLAN",
        "Ada",
        Weekly("thursday", "19:30", "UTC"),
        CreateTournament("Night", "chateau", "rounds"),
    )
    state = plan.advance({}, "NIGHT", now_ms)[0].state
    state.starts_at_ms, state.closed_ms = moved_ms, now_ms
    made = plan.made_among([state])
    with pytest.raises(Refused, match="time has passed"):
        plan.put_back(made, "2026-03-05", moved_ms)
    assert state.called_off
    assert not plan.put_back(made, "2026-03-05", moved_ms - 1).called_off
