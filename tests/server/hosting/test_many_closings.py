from samedeal_server.hosting.committer import SEATS_CLOSED_AT_ONCE
from samedeal_server.room.journal import CloseRace
from samedeal_server.storage.store import Store
from tests.support.wires import begin_race


async def test_races_that_run_out_of_time_together_close_over_several_commits(
    still_server, monkeypatch
):
    wires = [await still_server.wire(f"Player {n}") for n in range(SEATS_CLOSED_AT_ONCE + 6)]
    races = [(await begin_race(wire, limit_s=60))[1] for wire in wires]
    closings, commit = [], Store.commit

    async def counted(store, writes):
        closings.append(sum(isinstance(write, CloseRace) for write in writes))
        return await commit(store, writes)

    monkeypatch.setattr(Store, "commit", counted)

    still_server.clock.advance(61)

    for wire, race in zip(wires, races, strict=True):
        await wire.event("result", race=race)
    assert [count for count in closings if count] == [SEATS_CLOSED_AT_ONCE, 6]
