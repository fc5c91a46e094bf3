import asyncio

from samedeal_server.storage.engines.opening import open_database


async def test_a_rooms_commit_goes_ahead_of_a_queue_of_other_writes(tmp_path):
    db, order = await open_database(tmp_path / "s.db", serving=True), []

    async def write(name, **options):
        async with db.transaction(**options):
            order.append(name)

    try:
        await asyncio.gather(*(write("sign-in") for _ in range(9)), write("room", as_owner=True))
    finally:
        await db.close()

    assert order.index("room") == 1
