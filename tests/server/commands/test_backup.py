import asyncio
import io
import stat

import pytest

from samedeal_server.storage.database import StoreError
from samedeal_server.storage.sqlite_file import (
    back_up,
    back_up_to_stream,
    restore,
    restore_from_stream,
)
from tests.support.forks import ForkedServer
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, players, record_of
from tests.support.server_command import fails, succeeds
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play


@pytest.mark.slow
async def test_a_backup_taken_mid_race_is_restored_over_a_crashed_database(tmp_path):
    db, copy = tmp_path / "live.db", tmp_path / "copy.db"
    async with ForkedServer(db, "--no-rate-limits", "--limit", "moves_per_game=off") as server:
        ada, bob = await players(server, 2)
        _, finished = await begin_race(bob, **GERMAN)
        await play(bob, finished, GERMAN_WIN.moves)
        record = await record_of(server, finished)
        _, race = await begin_race(ada, **GERMAN)
        await play(ada, race, ["4-1", "undo"])

        copying, made = asyncio.create_task(succeeds("backup", "--db", db, copy)), 2
        while not copying.done():
            made += len(await play(ada, race, ["4-1", "undo"], made + 1))
        assert str(copy) in await copying
        assert stat.S_IMODE(copy.stat().st_mode) == 0o600
        late = await server.wire("Late")
        assert "Another samedeal server" in await fails("restore", "--db", db, copy)
        await server.kill()

        assert "live.db.replaced-1" in await succeeds("restore", "--db", db, copy)

    async with LocalServer(db) as restored:
        assert await record_of(restored, finished) == record
        back = await restored.wire(token=ada.token)
        seq = (await back.event("board", race=race))["seq"]
        assert 2 <= seq <= made
        await play(back, race, ["draw"], seq + 1)
        await restored.wire("Late")
    async with LocalServer(tmp_path / "live.db.replaced-1") as replaced:
        await replaced.wire(token=late.token)


@pytest.mark.slow
async def test_a_backup_is_restored_on_a_new_machine(still_server, tmp_path):
    ada = await still_server.wire("Ada")
    await succeeds("backup", "--db", still_server.db, copy := tmp_path / "copy.db")
    db = tmp_path / "new" / "samedeal.db"
    assert restore(copy, db) is None
    async with LocalServer(db) as restored:
        assert (await restored.wire(token=ada.token)).id == ada.id


async def test_a_mistake_changes_no_file(tmp_path):
    db, copy, notes, cut = (tmp_path / name for name in ("db", "copy", "notes", "cut"))
    async with LocalServer(db) as server:
        await server.wire("Ada")
    back_up(db, copy)
    notes.write_text("Dear diary\n" * 100)
    cut.write_bytes(copy.read_bytes()[:20_000])
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    for command, source, target, why in [
        (back_up, db, copy, "exists already"),
        (back_up, db, tmp_path / "nowhere" / "copy", "No such file"),
        (back_up, tmp_path / "missing", tmp_path / "new", "no samedeal database"),
        (restore, notes, db, "not a database"),
        (restore, cut, db, "malformed"),
        (restore, db, db, "cannot be replaced"),
        (restore, copy, tmp_path, "cannot be replaced"),
    ]:
        with pytest.raises(StoreError, match=why):
            command(source, target)
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


async def test_a_backup_goes_through_a_pipe_and_a_cut_one_changes_nothing(still_server, tmp_path):
    ada, stream = await still_server.wire("Ada"), io.BytesIO()
    back_up_to_stream(still_server.db, stream)
    whole, db = stream.getvalue(), tmp_path / "volume" / "db"

    for cut in (b"", whole[: len(whole) // 2]):
        with pytest.raises(StoreError):
            restore_from_stream(io.BytesIO(cut), db)
        assert not db.exists()
    restore_from_stream(io.BytesIO(whole), db)

    async with LocalServer(db) as restored:
        assert (await restored.wire(token=ada.token)).id == ada.id
