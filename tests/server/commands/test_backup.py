import asyncio
import io
import sqlite3
import stat
from contextlib import closing

import pytest

from samedeal_server.storage.engines.database import StoreError
from samedeal_server.storage.engines.sqlite_file import (
    back_up,
    back_up_to_stream,
    claim,
    restore,
    restore_from_stream,
)
from tests.support.forks import ForkedServer
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, players, record_of
from tests.support.programs import sql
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


def break_an_index(file):
    """The table keeps its row, and the index of it loses that."""
    with closing(sqlite3.connect(file)) as db:
        ((page, size),) = db.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size "
            "WHERE name = 'secrets_by_player'"
        )
    content = bytearray(file.read_bytes())
    content[page * size - 1] ^= 1
    return bytes(content)


DAMAGE = {
    "its last byte is missing": lambda file: file.read_bytes()[:-1],
    "its last 100 bytes are missing": lambda file: file.read_bytes()[:-100],
    "its last page is missing": lambda file: file.read_bytes()[:-4096],
    "its last page is zeros": lambda file: file.read_bytes()[:-4096] + bytes(4096),
    "a message follows it": lambda file: file.read_bytes() + b"Done\n",
    "a terminal changed its line ends": lambda file: file.read_bytes().replace(b"\n", b"\r\n"),
    "an index is wrong": break_an_index,
    "a value has changed": lambda file: file.read_bytes().replace(b"Adelaide", b"Adelaidf"),
    "a value is not text": lambda file: file.read_bytes().replace(b"Adelaide", b"Adelaid\xff"),
    "its schema is not text": lambda file: file.read_bytes().replace(b"TABLE seats", b"\xff" * 11),
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_backup_is_neither_restored_nor_backed_up(tmp_path, damage):
    db, copy = tmp_path / "db", tmp_path / "copy"
    async with LocalServer(db) as server:
        await server.wire("Adelaide")
    back_up(db, copy)
    copy.write_bytes(damaged := DAMAGE[damage](copy))
    before = db.read_bytes()

    for attempt in (
        lambda: restore(copy, db),
        lambda: restore_from_stream(io.BytesIO(damaged), db),
        lambda: back_up(copy, tmp_path / "second"),
    ):
        with pytest.raises(StoreError, match=r"damaged|malformed|decode"):
            attempt()

    assert (db.read_bytes(), copy.read_bytes()) == (before, damaged)
    assert {file.name for file in tmp_path.iterdir()} == {"db", "db.lock", "copy"}


async def test_a_database_that_was_cut_short_is_not_served_or_backed_up(tmp_path):
    async with LocalServer(db := tmp_path / "db"):
        pass
    db.write_bytes(db.read_bytes()[:-100])
    for attempt in (lambda: claim(db), lambda: back_up(db, tmp_path / "copy")):
        with pytest.raises(StoreError, match="cut short"):
            attempt()


async def test_a_backup_that_was_then_served_can_be_backed_up_and_restored(still_server, tmp_path):
    back_up(still_server.db, served := tmp_path / "served")
    async with LocalServer(served) as server:
        ada = await server.wire("Ada")
    back_up(served, copy := tmp_path / "copy")
    restore(copy, db := tmp_path / "db")
    async with LocalServer(db) as restored:
        assert (await restored.wire(token=ada.token)).id == ada.id


async def test_a_backup_replaces_a_ruined_database_and_keeps_that(still_server, tmp_path):
    back_up(still_server.db, copy := tmp_path / "copy")
    (db := tmp_path / "db").write_bytes(ruins := copy.read_bytes()[:5000])
    assert restore(copy, db).read_bytes() == ruins


@pytest.mark.parametrize("damage", ["its last 100 bytes are missing", "a value has changed"])
async def test_copy_refuses_a_damaged_file(still_server, postgresql, tmp_path, damage):
    await still_server.wire("Adelaide")
    back_up(still_server.db, copy := tmp_path / "copy")
    copy.write_bytes(DAMAGE[damage](copy))
    url = await postgresql.new_database()
    assert "damaged" in await fails("copy", "--db", copy, url)
    assert await sql(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []
