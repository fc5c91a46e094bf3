import pytest

from tests.support.clocks import HandClock
from tests.support.nodes import LocalCluster


@pytest.fixture
async def server(postgresql, nats):
    async with LocalCluster(await postgresql.new_database(), nats.url) as running:
        yield running


@pytest.fixture
async def still_server(postgresql, nats):
    async with LocalCluster(
        await postgresql.new_database(), nats.url, clock=HandClock()
    ) as running:
        yield running
