"""A daily begins in the group commit, which can fail with or without having stored it."""

import pytest

from tests.support.contestants import open_daily
from tests.support.rigs import asked_despite_a_failure


@pytest.mark.parametrize("stored", [False, True])
async def test_a_failed_start_leaves_the_player_one_attempt(still_server, quick_deals, stored):
    ada = await still_server.wire("Ada")
    reply = await asked_despite_a_failure(still_server, ada, "daily", stored=stored, game="chateau")
    assert reply["code"] == "unavailable"
    assert not ada.has("board")

    sitting = await open_daily(ada)

    rows = await still_server.store.db.read("SELECT race FROM attempts")
    assert [race for (race,) in rows] == [sitting.race]
