"""Builds the parts that run rooms, for a server that is alone."""

from typing import NamedTuple

from samedeal_server.base.clock import Clock
from samedeal_server.base.limits import Limits
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.round_trips import RoundTrips
from samedeal_server.hosting.attendance_check import AttendanceCheck
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.lifecycle import Lifecycle, Standalone
from samedeal_server.hosting.opener import Opener
from samedeal_server.hosting.public_rooms import PublicRooms
from samedeal_server.hosting.recovery import Recovery
from samedeal_server.hosting.router import Router
from samedeal_server.hosting.runner import Runner, StartJob
from samedeal_server.storage.store import Store


class Core(NamedTuple):
    """The parts that are the same whether the server is alone or in a cluster."""

    store: Store
    directory: Directory
    committer: Committer
    fanout: Fanout
    round_trips: RoundTrips
    tasks: Tasks
    clock: Clock
    limits: Limits


class Hosting(NamedTuple):
    """The parts that differ."""

    opener: Opener
    router: Router
    public_rooms: PublicRooms
    attendance_check: AttendanceCheck
    recovery: Recovery
    lifecycle: Lifecycle


def host_alone(core: Core, start_job: StartJob) -> Hosting:
    store, directory, committer, fanout, round_trips, tasks, clock, limits = core
    runner = Runner(directory, committer, fanout.deliver, start_job, tasks, clock)
    opener = Opener(store.rooms, directory, committer, runner, fanout, clock, limits)
    attendance_check = AttendanceCheck(directory, fanout)
    recovery = Recovery(store.rooms, directory, committer, runner, opener, fanout, attendance_check)
    router = Router(directory, runner, fanout, round_trips)
    public_rooms = PublicRooms(directory, committer, clock)
    lifecycle = Standalone(store, runner, recovery)
    return Hosting(opener, router, public_rooms, attendance_check, recovery, lifecycle)
