"""A node's place in the cluster: it keeps its lease, adopts orphaned rooms, and stands down.

Every doubt has the one remedy. The node drops its rooms from memory, gives up its epoch, and
joins again under a new one. The rooms are then orphans, which any node reads from the journal.
"""

import asyncio
import logging
import math
import time
from contextlib import suppress
from functools import partial

from samedeal_protocol.errors import SamedealError
from samedeal_server.base.tasks import Tasks, wait_briefly
from samedeal_server.cluster.lease import Lease
from samedeal_server.cluster.messages import Leaving
from samedeal_server.cluster.resync import Resync
from samedeal_server.cluster.transport import Transport
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.recovery import Recovery
from samedeal_server.hosting.runner import Runner
from samedeal_server.storage.engines.database import StoreError
from samedeal_server.storage.engines.postgres import NO_EPOCH, Postgres
from samedeal_server.storage.engines.versions import LEASE_MS

log = logging.getLogger(__name__)

_BEAT_S = 0.5
# The node stops answering a little before others may take over, in case its clock runs slow.
_TRUSTED_S = LEASE_MS / 1000 - 0.5
_CUT_OFF_S = 3


class Membership:
    def __init__(
        self,
        db: Postgres,
        transport: Transport,
        runner: Runner,
        directory: Directory,
        committer: Committer,
        recovery: Recovery,
        resync: Resync,
        tasks: Tasks,
    ) -> None:
        self._db = db
        self._transport = transport
        self._runner = runner
        self._directory = directory
        self._committer = committer
        self._recovery = recovery
        self._resync = resync
        self._tasks = tasks
        self._lease = Lease(db, transport.inbox)
        self._spent: int | None = None  # An epoch that has yet to be given up.
        self._in_touch_at = time.monotonic()  # When it last was no worse off than the others.
        self._beat_now = asyncio.Event()
        runner.valid_until = -math.inf

    @property
    def in_good_standing(self) -> bool:
        return time.monotonic() < self._runner.valid_until and not self._cut_off

    async def start(self) -> None:
        await self._beat()
        await self._adopt()
        self._tasks.start(self, "Keeping the lease", self._keep)

    async def stop(self) -> None:
        """Hand the rooms over at once. Call it when they have stopped, and all is committed."""
        self._db.write_as(self._db.epoch)  # A write that fails from now on needs no remedy.
        with suppress(StoreError):
            await self._lease.give_up(self._spent or self._db.epoch)
            for node in self._transport.nodes:
                self._transport.send(node, Leaving())
        await self._transport.close()

    def node_left(self, node: int) -> None:
        self._transport.part(node)
        self._resync.node_left(node)
        self._beat_now.set()

    @property
    def _cut_off(self) -> bool:
        return (
            time.monotonic() - self._in_touch_at > _CUT_OFF_S
            and not self._transport.linked
            and bool(self._transport.inbox)
        )

    async def _keep(self) -> None:
        while True:
            await wait_briefly(self._beat_now, _BEAT_S)
            self._beat_now.clear()
            try:
                await self._beat()
            finally:
                self._check_lease()
            if self.in_good_standing:
                self._tasks.start(self, "Adopting rooms", self._adopt)

    def _check_lease(self) -> None:
        if time.monotonic() >= self._runner.valid_until:
            self._stand_down("its lease ran out")

    async def _beat(self) -> None:
        transport = self._transport
        self._check_lease()
        if self._db.epoch == NO_EPOCH:
            await self._join()
        epoch, began = self._db.epoch, time.monotonic()
        members = await self._lease.renew(epoch, linked=transport.linked)
        self._check_lease()  # Commands were turned away if it lapsed while this waited.
        if members is None:
            self._stand_down("another node took over")
        if members is None or self._db.epoch != epoch:
            return
        self._runner.valid_until = began + _TRUSTED_S
        for node in set(transport.met_before(began)) - {member.epoch for member in members}:
            self.node_left(node)
        for member in members:
            transport.meet(member.epoch, member.inbox or "")
            transport.send(member.epoch, None)
        # If NATS itself is down, no node would do better with the rooms than their owners.
        if transport.linked or not any(member.linked for member in members):
            self._in_touch_at = began
        elif self._cut_off and len(self._directory):
            self._stand_down("it is cut off from NATS")

    async def _join(self) -> None:
        await self._committer.settled()  # What was built under the old epoch fails first.
        if self._spent is not None:
            await self._lease.give_up(self._spent)
            self._spent = None
        epoch = await self._lease.take()
        self._db.write_as(epoch, on_doubt=partial(self._stand_down, "a write failed"))
        self._transport.begin_as(epoch)
        # It has no rooms yet, and gets none before a renewal has set this from the lease.
        self._runner.valid_until = time.monotonic() + _TRUSTED_S
        log.info("This node has epoch %d", epoch)

    def _stand_down(self, why: str) -> None:
        if self._db.epoch == NO_EPOCH:
            return
        log.warning("This node gives up its %d rooms: %s", len(self._directory), why)
        self._spent = self._db.epoch
        self._db.write_as(NO_EPOCH)
        self._runner.valid_until = -math.inf
        self._transport.begin_as(NO_EPOCH)
        self._resync.stood_down()
        self._beat_now.set()

    async def _adopt(self) -> None:
        while self.in_good_standing and (codes := await self._lease.claim_orphans()):
            log.info("This node takes over %d rooms", len(codes))
            try:
                await self._recovery.load(codes)
            except SamedealError:
                self._stand_down("it could not read the rooms that it took over")
                raise
