"""Prometheus metrics, on a port of their own so that they need not be public."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from samedeal_protocol.games import GAMES
from samedeal_server.api.services import Services
from samedeal_server.solvers import GRADES
from samedeal_server.storage.pool import Shelf

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
_LAG_SAMPLE_S = 0.25
_EVICTIONS = ("outbox", "flood", "oversize", "handshake", "silence", "connections")


class _Readings(Collector):
    """Runs in the exporter's thread, so it only reads single values."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterable[Metric]:
        services, meters = self._services, self._services.meters
        yield GaugeMetricFamily("samedeal_connections", "Open sockets", meters.connections)
        yield GaugeMetricFamily("samedeal_rooms", "Open rooms", len(services.rooms.directory))
        yield CounterMetricFamily("samedeal_moves", "Moves stored", meters.moves)
        yield CounterMetricFamily(
            "samedeal_failed_commits", "Failed commits", meters.failed_commits
        )
        yield CounterMetricFamily(
            "samedeal_worker_restarts", "Workers lost", meters.worker_restarts
        )
        evictions = CounterMetricFamily("samedeal_evictions", "Connections cut", labels=["reason"])
        for reason in _EVICTIONS:
            evictions.add_metric([reason], meters.evictions[reason])
        yield evictions
        pool = GaugeMetricFamily("samedeal_pool_depth", "Deals ready", labels=["game", "grade"])
        for shelf in (Shelf(game, grade) for game in GAMES for grade in GRADES):
            pool.add_metric(shelf, services.pool.depths[shelf])
        yield pool


@asynccontextmanager
async def publish(services: Services, host: str, port: int) -> AsyncIterator[int]:
    """Yields the port. Raises OSError if it cannot be bound."""
    registry = CollectorRegistry()
    registry.register(_Readings(services))
    ProcessCollector(registry=registry)
    commits, lag = (
        Histogram(f"samedeal_{name}_seconds", meaning, registry=registry, buckets=_BUCKETS)
        for name, meaning in (("commit", "Time to commit"), ("loop_lag", "Event-loop lag"))
    )
    services.meters.time_commit = commits.observe

    async def sample_lag() -> None:
        while True:
            due = time.monotonic() + _LAG_SAMPLE_S
            await asyncio.sleep(_LAG_SAMPLE_S)
            lag.observe(max(0, time.monotonic() - due))

    server, _ = start_http_server(port, host, registry)
    services.rooms.tasks.start(server, "Sampling lag", sample_lag)
    try:
        yield server.server_port
    finally:
        services.rooms.tasks.cancel(server)
        await asyncio.to_thread(server.shutdown)
        server.server_close()
