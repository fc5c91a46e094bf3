"""The SDK's wait for a quick match, and every way in which it can end."""

import pytest

from samedeal_client import Refused
from samedeal_server.contest.matchmaker import COUNTDOWN_S
from tests.support.contestants import in_time

pytestmark = pytest.mark.usefixtures("quick_deals")


async def matched(server, client, rival):
    await rival.drain()
    search = await client.quick("chateau")
    await rival.ok("quick", game="chateau")
    await in_time(server, rival, "matched")
    room = await search.matched()
    await client.until(lambda: room.race)
    return room


async def test_a_search_that_is_replaced_says_so_and_cannot_cancel_its_successor(server):
    first = await server.client("Ada")
    second = await server.client(token=first.token)
    here = await first.quick("chateau")
    there = await second.quick("german")
    with pytest.raises(Refused, match="another game elsewhere"):
        await here.matched()
    assert await here.cancel() is None
    await second.ping()
    assert there.ended is None

    with pytest.raises(Refused, match="spider"):
        await second.quick("spider")
    assert there.ended is None
    await second.quick("chateau")
    assert "another game" in there.ended


async def test_cancel_does_not_return_a_match_that_the_player_has_finished(still_server):
    ada, bob = await still_server.client("Ada"), await still_server.wire("Bob")
    room = await matched(still_server, ada, bob)
    still_server.clock.advance(COUNTDOWN_S)
    race = await room.next_race()
    await race.done()
    assert await (await ada.quick("chateau")).cancel() is None

    await bob.ok("done", race=race.id)
    await race.result()
    assert (race.called_off, race.unrated) == (
        True,
        "The match was called off, because nobody moved",
    )


@pytest.mark.slow
async def test_leaving_calls_a_match_off_and_the_wait_after_it_is_told(still_server):
    server = still_server
    ada, bob = await server.client("Ada"), await server.wire("Bob")
    room = await matched(server, ada, bob)
    await bob.ok("leave", room=room.code)
    with pytest.raises(Refused, match="the match is off"):
        await room.next_race()
    assert room.called_off

    for _ in range(2):
        await (await matched(server, ada, bob)).leave()
    server.clock.advance(29)
    with pytest.raises(Refused, match="left several matches") as refusal:
        await ada.quick("chateau")
    assert (refusal.value.code, refusal.value.retry_ms) == ("rate_limited", 1000)
