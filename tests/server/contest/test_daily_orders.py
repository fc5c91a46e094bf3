"""A daily that is not yet dealt is ordered once, however many ask for it."""

import asyncio

from samedeal_server.base.shared_work import SharedWork
from samedeal_server.workers.pool import Pool
from tests.support.contestants import open_daily


async def test_those_who_ask_for_an_undealt_daily_share_one_order(
    still_server, quick_deals, monkeypatch
):
    orders, take = [], Pool.take

    async def counted(pool, order):
        orders.append(order.game)
        return await take(pool, order)

    monkeypatch.setattr(Pool, "take", counted)
    wires = [await still_server.wire(f"Player {n}") for n in range(5)]

    sittings = await asyncio.gather(*map(open_daily, wires))

    assert orders == ["chateau"]
    assert len({sitting.cards for sitting in sittings}) == 1


async def test_an_order_outlives_whoever_placed_it_but_not_all_who_wait():
    orders, dealt = SharedWork(), asyncio.Event()
    first, second, alone = (asyncio.create_task(orders.run(key, dealt.wait)) for key in "aab")
    await asyncio.sleep(0)

    first.cancel()
    alone.cancel()
    await asyncio.wait([first, alone])

    assert ("a" in orders, "b" in orders) == (True, False)
    dealt.set()
    assert await second
    assert len(orders) == 0
