"""Builds the parts that run rooms, for a node on PostgreSQL. It needs the `cluster` extra."""

from samedeal_server.app.hosting import Core, Hosting
from samedeal_server.cluster.attendance_check import ClusterAttendanceCheck
from samedeal_server.cluster.membership import Membership
from samedeal_server.cluster.node import Node
from samedeal_server.cluster.public_rooms import ClusterPublicRooms
from samedeal_server.cluster.remote_audience import RemoteAudience
from samedeal_server.cluster.remote_rooms import RemoteRooms
from samedeal_server.cluster.resync import Resync
from samedeal_server.cluster.router import NodeRouter
from samedeal_server.cluster.transport import Transport
from samedeal_server.hosting.opener import Opener
from samedeal_server.hosting.recovery import Recovery
from samedeal_server.hosting.runner import Runner, StartJob
from samedeal_server.storage.engines.postgres import Postgres


def host_in_cluster(core: Core, start_job: StartJob, nats: str | None) -> Hosting:
    store, directory, committer, fanout, round_trips, tasks, clock, limits = core
    assert isinstance(store.db, Postgres)
    transport = Transport(nats)
    audience = RemoteAudience(directory, fanout, transport)
    runner = Runner(directory, committer, audience.deliver, start_job, tasks, clock)
    opener = Opener(store.rooms, directory, committer, runner, fanout, clock, limits)
    remote = RemoteRooms(store.rooms, directory, runner, fanout, transport, tasks)
    router = NodeRouter(directory, runner, fanout, round_trips, remote, store.rooms, committer)
    attendance_check = ClusterAttendanceCheck(directory, fanout, committer, transport)
    resync = Resync(
        store.rooms, directory, runner, router, fanout, remote, audience, attendance_check, tasks
    )
    recovery = Recovery(
        store.rooms,
        directory,
        committer,
        runner,
        opener,
        fanout,
        attendance_check,
        resync.room_loaded,
    )
    member = Membership(store.db, transport, runner, directory, committer, recovery, resync, tasks)
    public_rooms = ClusterPublicRooms(directory, committer, clock, transport)
    node = Node(
        store,
        runner,
        transport,
        member,
        remote,
        audience,
        public_rooms,
        attendance_check,
        resync,
        tasks,
    )
    return Hosting(opener, router, public_rooms, attendance_check, recovery, node)
