"""The values of flags as people type them."""

import pytest

from samedeal_client import SamedealError
from samedeal_client.terminal.commands import options


def test_a_time_limit_is_understood_as_typed():
    typed = ["90", "90s", "1.5 min", "1:30", "1H", "1m 30s"]
    assert [options.seconds(each) for each in typed] == [90, 90, 90, 90, 3600, 90]
    for typed in ("25h", "1h 30", "1:75", "0"):
        with pytest.raises(SamedealError, match="up to 24h"):
            options.seconds(typed)
