"""Nodes in the test's own event loop, behind the interface of one server."""

import asyncio
import itertools
from functools import partial

from tests.support.servers import LocalServer, _Server
from tests.support.wires import Wire


class _PatientWire(Wire):
    """On one node, a reply follows every event of earlier requests. Here it waits for them."""

    def __init__(self, cluster, codec, at):
        super().__init__(cluster.address, codec, at)
        self._cluster = cluster

    async def reply(self, id):
        reply = await super().reply(id)
        await self._cluster.quiet()
        return reply

    async def drain(self):
        await self._cluster.quiet()
        return await super().drain()


class LocalCluster(_Server):
    """Each connection and each HTTP request goes to the next node."""

    def __init__(self, db, nats, *, size=2, kept=None, **options):
        """With `kept`, the nodes borrow those connections."""
        super().__init__(db)
        self.nodes = [
            LocalServer(db, nats=nats, open=kept and partial(kept.open, number), **options)
            for number in range(size)
        ]
        self.clock, self.limits = self.nodes[0].clock, self.nodes[0].limits
        self._turns = itertools.cycle(self.nodes)

    @property
    def port(self):
        return next(self._turns).port

    async def start(self):
        for node in self.nodes:
            await node.start()
        await self.quiet()

    async def stop(self):
        for node in self.nodes:
            await node.stop()

    async def wire(self, name=None, *, token=None, codec="json", at=None):
        wire = await self._guests.enter_async_context(_PatientWire(self, codec, at))
        if name is not None or token is not None:
            await wire.hello(name, token)
        return wire

    async def quiet(self):
        """Wait until no commit and no message is on its way."""
        while not self._is_quiet():
            await asyncio.sleep(0.001)

    def _is_quiet(self):
        nodes = [each.parts.hosting.lifecycle for each in self.nodes]
        for node in nodes:
            if node.membership._committer._task or node.remote_rooms._sought:
                return False
            for other in nodes:
                ours, theirs = node.transport, other.transport
                if ours is not theirs:
                    out, back = ours._nodes.get(theirs.epoch), theirs._nodes.get(ours.epoch)
                    if not (out and back) or out.outbox or out.sent != back.received:
                        return False
        return True
