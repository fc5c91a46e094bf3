from itertools import islice

import pytest

from samedeal_server.scoring.weeks import Weekly
from tests.support.clocks import wall_ms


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
