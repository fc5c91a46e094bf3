"""Starts the work that a room asks for and cannot do itself."""

from dataclasses import dataclass
from functools import partial
from typing import assert_never

from samedeal_server.base.clock import Clock
from samedeal_server.base.tasks import Tasks
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.step import DriveBot, FetchDeal, Job, SeekDeadEnd
from samedeal_server.workers import bots, dead_ends
from samedeal_server.workers.dealer import Dealer
from samedeal_server.workers.worker import Worker


@dataclass(eq=False)
class Jobs:
    dealer: Dealer
    worker: Worker
    tasks: Tasks
    clock: Clock

    def start(self, runner: Runner, code: str, job: Job) -> None:
        given = runner, self.worker, self.clock, code
        match job:
            case FetchDeal():
                self.dealer.serve(runner, code)
            case DriveBot():
                self.tasks.start(code, job, partial(bots.drive, *given, job))
            case SeekDeadEnd():
                self.tasks.start(code, job, partial(dead_ends.seek, *given, job))
            case _:
                assert_never(job)
