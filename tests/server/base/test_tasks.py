import asyncio

import pytest

from samedeal_server.base.tasks import wait_briefly


@pytest.mark.parametrize("turns", range(3))
async def test_a_loop_that_is_cancelled_just_as_it_is_woken_ends(turns):
    event, rounds = asyncio.Event(), []

    async def loop():
        while len(rounds) < 2:
            await wait_briefly(event, 0.1)
            event.clear()
            rounds.append(True)

    task = asyncio.create_task(loop())
    for _ in range(3):
        await asyncio.sleep(0)
    event.set()
    for _ in range(turns):
        await asyncio.sleep(0)
    task.cancel()

    with pytest.raises(asyncio.CancelledError):
        await task
