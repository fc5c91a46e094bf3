"""Prometheus metrics, on a port of their own so that they need not be public."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from samedeal_protocol.games import GAMES
from samedeal_server.app.assembly import Server
from samedeal_server.base.meters import Meters
from samedeal_server.hosting.directory import Directory
from samedeal_server.solvers import GRADES
from samedeal_server.storage.races.pool import Shelf
from samedeal_server.workers.pool import Pool

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
_LAG_SAMPLE_S = 0.25
_EVICTIONS = ("outbox", "flood", "oversize", "handshake", "silence", "connections")


class _Readings(Collector):
    """Runs in the exporter's thread, so it only reads single values."""

    def __init__(self, meters: Meters, directory: Directory, pool: Pool) -> None:
        self._meters = meters
        self._directory = directory
        self._pool = pool

    def collect(self) -> Iterable[Metric]:
        meters = self._meters
        yield GaugeMetricFamily("samedeal_connections", "Open sockets", meters.connections)
        yield GaugeMetricFamily("samedeal_rooms", "Open rooms", len(self._directory))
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
            pool.add_metric(shelf, self._pool.depths[shelf])
        yield pool


class Metrics:
    """Build it before the server, and give the server its `meters`."""

    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        commits, self._lag = (
            Histogram(
                f"samedeal_{name}_seconds", meaning, registry=self._registry, buckets=_BUCKETS
            )
            for name, meaning in (("commit", "Time to commit"), ("loop_lag", "Event-loop lag"))
        )
        self.meters = Meters(time_commit=commits.observe)

    @asynccontextmanager
    async def publish(self, server: Server, host: str, port: int) -> AsyncIterator[int]:
        """Yields the port. Raises OSError if it cannot be bound."""
        self._registry.register(_Readings(self.meters, server.core.directory, server.pool))
        exporter, _ = start_http_server(port, host, self._registry)
        server.core.tasks.start(self, "Sampling lag", self._sample_lag)
        try:
            yield exporter.server_port
        finally:
            server.core.tasks.cancel(self)
            await asyncio.to_thread(exporter.shutdown)
            exporter.server_close()

    async def _sample_lag(self) -> None:
        while True:
            due = time.monotonic() + _LAG_SAMPLE_S
            await asyncio.sleep(_LAG_SAMPLE_S)
            self._lag.observe(max(0, time.monotonic() - due))
