"""A server collects garbage rarely, so a closed connection must be freed without a collection."""

import asyncio
import gc

import pytest
from websockets import ServerProtocol

from samedeal_server.net.connection import Connection
from tests.support.raw import dial, frame, upgrade


def count_alive():
    return sum(isinstance(each, Connection | ServerProtocol) for each in gc.get_objects())


@pytest.mark.parametrize("last_words", [b"", frame("x" * 10_000)], ids=["hang-up", "oversize"])
async def test_a_closed_connection_is_freed_at_once(server, last_words):
    gc.collect()
    gc.disable()
    try:
        before = count_alive()
        async with dial(server, upgrade()) as raw:
            assert await raw.status() == 101
            assert count_alive() == before + 2
            raw.writer.write(last_words)
            if last_words:
                assert await raw.close_code() == 1009
        while server.meters.connections:
            await asyncio.sleep(0.001)
        await asyncio.sleep(0)  # Its session ends in the loop's next turn.
        assert count_alive() == before
    finally:
        gc.enable()
