"""Ratings are worked out in the closing commit, after the `result` events have been made."""

import pytest

from tests.support.contestants import finish, meet
from tests.support.parties import only, players, record_of, restart, snapshot
from tests.support.rigs import HeldCommit, has_heard_nothing

pytestmark = pytest.mark.usefixtures("quick_deals")


async def test_every_result_has_the_ratings_whenever_its_receiver_came(still_server):
    ada, bob = await players(still_server, 2)
    match, early = await meet(still_server, ada, bob), await still_server.wire()
    still_server.clock.advance(60)
    await finish(ada, match, 1)
    with HeldCommit(still_server) as commit:
        await bob.send("done", race=match.race)
        await commit.reached()
        await early.send("watch", room=match.room)
        assert await has_heard_nothing(early)

    results = [await wire.event("result") for wire in (ada, bob, early)]
    results += only(await snapshot(still_server, match.room), "result")
    await restart(still_server)
    results += only(await snapshot(still_server, match.room), "result")

    ratings = (await record_of(still_server, match.race))["ratings"]
    assert len(ratings) == 2
    assert [result["ratings"] for result in results] == [ratings] * 5
