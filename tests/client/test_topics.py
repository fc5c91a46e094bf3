import asyncio

import pytest

from samedeal_client import Refused


async def test_the_rooms_are_kept_up_to_date_across_a_restart(server):
    page, host = await server.client(), await server.client("Ada")
    topic = await page.listen("rooms")
    assert topic.rooms.total == 0
    await host.create("german", deal="shuffled")
    await topic.changed()
    assert topic.rooms.total == 1
    await server.stop()
    await server.start()
    await host.create("german", deal="shuffled")
    async with asyncio.timeout(20):
        await page.until(lambda: topic.rooms.total == 2)


async def test_a_reconnection_counts_as_a_change(server):
    topic = await (await server.client()).listen("ratings")
    await server.stop()
    await server.start()
    async with asyncio.timeout(20):
        await topic.changed()


async def test_closing_a_topic_leaves_another_of_its_name_listening(server):
    client = await server.client("Ada")
    closed, kept = await client.listen("devices"), await client.listen("devices")
    closed.close()
    await client.account.recovery_key()
    async with asyncio.timeout(20):
        await kept.changed()
    with pytest.raises(Refused, match="closed"):
        await closed.changed()


async def test_a_member_who_leaves_a_club_loses_its_topic(server):
    client = await server.client("Ada")
    club = await client.create_club("Riverside")
    topic = await client.listen(f"club:{club.code.lower()}")
    assert topic.name == f"club:{club.code}"
    await club.leave()
    with pytest.raises(Refused, match="no longer"):
        await topic.changed()
