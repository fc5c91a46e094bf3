"""Work on a long record is done in a worker, paid for first, shared and bounded."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from samedeal_server.base.limits import Limits
from samedeal_server.base.shared_work import SharedWork
from samedeal_server.hosting import record_reader
from samedeal_server.workers.worker import Worker
from tests.support.clocks import HandClock
from tests.support.lines import CHATEAU_WIN
from tests.support.wires import begin_race, play

MOVES = CHATEAU_WIN.moves[:40]


class Jobs:
    """Stands in for the worker processes. It counts their jobs, and can hold them up."""

    def __init__(self):
        self.count = 0
        self.free = asyncio.Event()
        self.free.set()
        self._askers = asyncio.Queue()

    async def run(self, function, *args, **kwargs):
        self.count += 1
        await self.free.wait()
        return function(*args, **kwargs)

    def note_asker(self):
        if not self.free.is_set():
            self._askers.put_nowait(None)

    @asynccontextmanager
    async def held_for(self, askers):
        """No job ends until so many requests wait for one."""
        self.free.clear()
        yield
        for _ in range(askers):
            await self._askers.get()


@pytest.fixture
def jobs(monkeypatch):
    jobs, share = Jobs(), SharedWork.run

    def noted(*details):
        jobs.note_asker()
        return share(*details)

    monkeypatch.setattr(Worker, "run", jobs.run)
    monkeypatch.setattr(SharedWork, "run", noted)
    return jobs


@pytest.fixture
def lengthen(monkeypatch):
    """Makes every record count as long."""
    return lambda: monkeypatch.setattr(record_reader, "LONG_FROM_MOVES", 10)


async def finished_race(server, name="Ada"):
    wire = await server.wire(name)
    room, race = await begin_race(wire, game="chateau", seed=CHATEAU_WIN.seed)
    await play(wire, race, MOVES)
    await wire.ok("done", race=race)
    await wire.ok("leave", room=room)
    return wire, race


async def answers(server, ada, race):
    """All that is made from the record."""
    replies = [
        await ada.ok("record", race=race),
        await (await server.wire(codec="msgpack")).ok("record", race=race),
        await ada.ok("move", race=race, seq=2, move=MOVES[1]),
        await ada.refused("move", race=race, seq=41, move="undo"),
    ]
    _, again = await begin_race(ada, game="chateau", from_race=race, deal=None)
    ghosts = (await ada.event("ghosts", race=again))["ghosts"]
    page = json.loads((await server.get(f"/api/races/{race}"))[2])
    return [{**reply, "id": None} for reply in replies], ghosts, page


@pytest.mark.across_nodes
async def test_a_worker_process_answers_as_the_loop_does(still_server, lengthen):
    ada, race = await finished_race(still_server)
    on_the_loop = await answers(still_server, ada, race)
    lengthen()
    assert await answers(still_server, ada, race) == on_the_loop


async def test_a_short_record_needs_no_worker(still_server, jobs):
    await answers(still_server, *await finished_race(still_server))
    assert jobs.count == 0


async def test_those_who_ask_together_share_a_job_and_the_rest_wait_their_turn(
    new_server, jobs, lengthen
):
    async with await new_server(clock=HandClock(), limits=Limits(record_jobs=1)) as server:
        (_, race), (bob, other) = [await finished_race(server, name) for name in ("Ada", "Bob")]
        wires = [await server.wire() for _ in range(3)]
        lengthen()
        async with jobs.held_for(len(wires)):
            asked = asyncio.gather(*(wire.ok("record", race=race) for wire in wires))

        async with jobs.held_for(1):
            later = await bob.send("record", race=other)
        await server.store.races.packed(other)  # This is behind any reading for that request.

        assert jobs.count == 1
        jobs.free.set()
        await asked
        assert (await bob.reply(later))["record"]["race"] == other


async def test_reviews_of_a_long_record_use_up_no_queries(new_server, jobs, lengthen):
    async with await new_server(clock=HandClock(), limits=Limits(queries_per_minute=1)) as server:
        ada, race = await finished_race(server)
        lengthen()
        await ada.ok("review", race=race)
        await ada.ok("rooms")


async def test_a_long_record_is_paid_for_before_it_is_read(new_server, jobs, lengthen):
    async with await new_server(clock=HandClock(), limits=Limits(queries_per_minute=4)) as server:
        ada, race = await finished_race(server)
        wires = [await server.wire() for _ in range(3)]
        lengthen()
        async with jobs.held_for(1):
            asked = asyncio.gather(*(wire.ask("record", race=race) for wire in wires))

        assert (await ada.refused("rooms"))["code"] == "rate_limited"
        jobs.free.set()
        assert sorted(reply["type"] for reply in await asked) == ["error", "error", "ok"]


async def test_a_rename_a_void_and_pruning_show_at_once(still_server, jobs, lengthen):
    ada, race = await finished_race(still_server)
    lengthen()
    await ada.ok("record", race=race)

    async with still_server.store.db.transaction() as tx:
        await tx.write("UPDATE players SET name = ? WHERE id = ?", "Eve", ada.id)
        await tx.write("UPDATE results SET voided = 1")

    (row,) = (await ada.ok("record", race=race))["record"]["players"]
    assert (row["name"], row["voided"], len(row["moves"])) == ("Eve", True, len(MOVES))
    await still_server.store.races.prune(2**62)
    assert (await ada.refused("record", race=race))["code"] == "not_found"


async def test_a_worker_that_fails_is_a_reason_to_try_again(still_server, lengthen, monkeypatch):
    async def fail(*_, **__):
        raise OSError("No process can be started")

    monkeypatch.setattr(asyncio, "create_subprocess_exec", fail)
    ada, race = await finished_race(still_server)
    lengthen()
    assert (await ada.refused("record", race=race))["code"] == "unavailable"
