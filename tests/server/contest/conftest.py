from itertools import count

import pytest

from samedeal_server.errands import pool
from samedeal_server.errands.worker import Worker


@pytest.fixture(autouse=True)
def _searches_in_this_process(monkeypatch):
    """A worker process takes longer to start than most of these tests take to run."""

    async def run(_, function, *args, **kwargs):
        return function(*args, **kwargs)

    monkeypatch.setattr(Worker, "run", run)


@pytest.fixture(autouse=True)
def _the_same_deals_in_every_run(monkeypatch):
    seeds = map(str, count())
    monkeypatch.setattr(pool, "new_seed", lambda: next(seeds))
