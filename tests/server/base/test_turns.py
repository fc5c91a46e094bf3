import asyncio

from samedeal_server.base.turns import DeadlineLine, FairLine, Turns


async def served(line, places):
    """The places in the order of their turns, when all have to wait."""
    turns, order = Turns(1, line), []

    async def wait(place):
        async with turns.take(place):
            order.append(place)

    async with turns.take(places[0]):
        waiting = asyncio.gather(*map(wait, places))
        await asyncio.sleep(0)
    await waiting
    return order


async def test_groups_take_turns_and_so_do_the_groups_within_them():
    ada, bob, cy = ("school", "Ada"), ("school", "Bob"), ("home", "Cy")
    assert await served(FairLine(), [ada, ada, ada, bob, cy, cy]) == [ada, cy, bob, cy, ada, ada]


async def test_the_earliest_deadline_goes_first():
    assert await served(DeadlineLine(), [30, 10, 20]) == [10, 20, 30]


async def test_no_turn_is_lost_to_a_waiter_that_is_cancelled():
    turns = Turns(1, FairLine())
    await turns.acquire(())
    in_line, just_served, last = (asyncio.create_task(turns.acquire(())) for _ in range(3))
    await asyncio.sleep(0)

    in_line.cancel()
    turns.release()
    just_served.cancel()

    await asyncio.wait_for(last, 30)
    assert in_line.cancelled()
    assert just_served.cancelled()
