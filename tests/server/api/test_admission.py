"""A burst of requests is let in a few at a time."""

import asyncio

from samedeal_server.api.admission import AT_ONCE, Admission
from samedeal_server.room.journal import CloseRace
from samedeal_server.storage.store import Store
from tests.support.wires import begin_race


async def test_races_that_end_together_close_over_several_commits(still_server, monkeypatch):
    wires = [await still_server.wire(f"Player {n}") for n in range(3 * AT_ONCE)]
    races = [(await begin_race(wire))[1] for wire in wires]
    closings, commit = [], Store.commit

    async def counted(store, writes, *details):
        closings.append(sum(isinstance(write, CloseRace) for write in writes))
        return await commit(store, writes, *details)

    monkeypatch.setattr(Store, "commit", counted)
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", never_late())

    await asyncio.gather(*(w.ok("done", race=race) for w, race in zip(wires, races, strict=True)))

    assert sum(closings) == len(wires)
    assert max(closings) <= AT_ONCE


def never_late():
    """A `call_later` that leaves a slow machine time to finish each turn."""
    call_later = asyncio.get_running_loop().call_later
    return lambda delay, *call, **options: call_later(
        delay if delay < 0.1 else 30, *call, **options
    )


async def test_a_full_line_keeps_out_only_its_own_kind():
    admission = Admission()
    ends = [await admission.enter("daily", "school") for _ in range(AT_ONCE)]
    daily, hello = (asyncio.create_task(admission.enter(k, "home")) for k in ("daily", "hello"))

    await asyncio.sleep(0)

    assert (daily.done(), hello.done()) == (False, True)
    ends[0]()
    await asyncio.sleep(0)
    assert daily.done()


async def test_requests_that_wait_for_long_let_the_next_in():
    admission = Admission()
    async with asyncio.timeout(30):
        ends = [await admission.enter("daily", "school") for _ in range(AT_ONCE + 1)]
    assert len(ends) == AT_ONCE + 1
