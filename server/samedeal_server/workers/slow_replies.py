"""Answers that a worker takes a while over. The askers' later requests do not wait for them."""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import TypeAlias

from msgspec import Struct

from samedeal_protocol.errors import Refused
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.refusals import unavailable
from samedeal_server.base.tasks import Tasks
from samedeal_server.base.turns import FairLine, Groups, Turns
from samedeal_server.delivery.peers import Caller
from samedeal_server.storage.engines.database import StoreError
from samedeal_server.workers.worker import WorkerDied

Work: TypeAlias = Callable[[], Awaitable[Struct]]
_REMEMBERED = 256


class SlowReplies:
    """A bounded queue, in which addresses take turns, and so do the connections of each.

    Those who ask for the same thing share one job, or its recent answer.
    """

    def __init__(
        self, *, tasks: Tasks, at_once: int, most_jobs: int | None, rate: RateLimit, busy: Refused
    ) -> None:
        """`busy` is the answer while the queue is full."""
        self._tasks = tasks
        self._turns: Turns[Groups] = Turns(at_once, FairLine())
        self._most_jobs = most_jobs
        self._rate = rate
        self._busy = busy
        self._waiting: dict[Hashable, list[Caller]] = {}
        self._found: dict[Hashable, Struct] = {}

    def ask(self, key: Hashable, work: Work, caller: Caller) -> None:
        """The caller has paid `rate`, and is paid back if the queue is full."""
        if key in self._found:
            caller.reply(self._found[key])
        elif key in self._waiting:
            self._waiting[key].append(caller)
        elif self._most_jobs is not None and len(self._waiting) >= self._most_jobs:
            self._rate.give_back(caller.peer.address)
            caller.reply(self._busy)
        else:
            self._waiting[key] = [caller]
            self._tasks.start(self, key, partial(self._run, key, work))

    async def _run(self, key: Hashable, work: Work) -> None:
        if key not in self._waiting:  # It failed, and its callers have been told.
            return
        callers = self._waiting[key]
        answer: Struct | Refused = Refused("forbidden", "The server failed on that game")
        try:
            async with self._turns.take((callers[0].peer.address, callers[0].peer)):
                if not any(caller.peer.open for caller in callers):
                    return
                answer = self._found[key] = await work()
            if len(self._found) > _REMEMBERED:
                del self._found[next(iter(self._found))]
        except Refused as refused:
            answer = refused
        except (WorkerDied, StoreError):
            answer = unavailable("The work on that game was interrupted")
        finally:
            for caller in self._waiting.pop(key):
                caller.reply(answer)
