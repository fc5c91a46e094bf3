"""Post-mortems of Chateau games, on request."""

from functools import partial

from msgspec.structs import replace

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.games import GAMES
from samedeal_protocol.records import Record, RecordedSeat
from samedeal_protocol.replies import Analysis
from samedeal_protocol.requests import Analyse
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.refusals import unavailable
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.peers import Caller
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.record_reader import OpenRecord
from samedeal_server.solvers import analyse
from samedeal_server.storage.database import StoreError
from samedeal_server.workers.worker import Worker, WorkerDied

_REMEMBERED = 256


class Analyst:
    def __init__(
        self, archive: Archive, worker: Worker, tasks: Tasks, rate: RateLimit, jobs: int | None
    ) -> None:
        self._archive = archive
        self._worker = worker
        self._tasks = tasks
        self._rate = rate
        self._most_jobs = jobs
        self._waiting: dict[tuple[str, str], list[Caller]] = {}
        self._found: dict[tuple[str, str], Analysis] = {}

    async def answer(self, request: Analyse, caller: Caller) -> None:
        """Returns before the reply, which can take seconds. Raises Refused."""
        self._rate.take(caller.peer.address)
        opened = await self._archive.open(request.race, caller.peer.address)
        record = opened.record
        if GAMES[record.game].stock:
            why = "German hides cards, so no move of it can be called the mistake"
            raise Refused("bad_request", f"Only Chateau can be analysed: {why}")
        row = _row_of(record, request.player, caller.peer.player.id if caller.peer.player else None)
        key = record.race, row.player
        if key in self._found:
            caller.reply(self._found[key])
        elif key in self._waiting:
            self._waiting[key].append(caller)
        elif self._most_jobs is not None and len(self._waiting) >= self._most_jobs:
            raise Refused("rate_limited", "The server is busy with other analyses", 5000)
        else:
            self._waiting[key] = [caller]
            self._tasks.start(self, key, partial(self._work, opened, row))

    async def _work(self, opened: OpenRecord, row: RecordedSeat) -> None:
        record = opened.record
        key = record.race, row.player
        if key not in self._waiting:  # It failed, and its callers have been told.
            return
        answer: Analysis | Refused = Refused("forbidden", "The server failed on that analysis")
        try:
            moves = await self._archive.moves_of(opened, row.player)
            found = await self._worker.run(
                analyse, GAMES[record.game], record.cards, moves, proof=record.proof
            )
            answer = self._found[key] = replace(found, player=row.player)
            if len(self._found) > _REMEMBERED:
                del self._found[next(iter(self._found))]
        except Refused as refused:
            answer = refused
        except (WorkerDied, StoreError):
            answer = unavailable("The analysis was interrupted")
        finally:
            for caller in self._waiting.pop(key, ()):
                caller.reply(answer)


def _row_of(record: Record, typed: str | None, caller: str | None) -> RecordedSeat:
    if typed is None and len(record.players) == 1:
        return record.players[0]
    wanted = caller if typed is None else typed.strip().casefold()
    for row in record.players:
        if wanted and wanted in (row.player, row.name.casefold()):
            return row
    if typed is not None:
        raise Refused("not_found", f"{quoted(typed)} did not play in that race")
    raise Refused("bad_request", "You did not play in that race: name a `player`")
