import sqlite3
from contextlib import closing

import pytest

from samedeal_server.storage.engines import sqlite_file
from samedeal_server.storage.engines.database import StoreError, migrations
from tests.support.parties import GERMAN
from tests.support.wires import begin_race, play

ADD_MOTTO = "ALTER TABLE players ADD COLUMN motto TEXT;\nUPDATE players SET motto = name; -- All"


def next_release(monkeypatch, *scripts):
    monkeypatch.setattr(sqlite_file, "migrations", lambda: [*migrations(), *scripts])


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


@pytest.fixture
async def stopped_mid_race(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN)
    await play(ada, race, ["draw"])
    await still_server.stop()

    async def resume():
        await still_server.start()
        await play(await still_server.wire(token=ada.token), race, ["draw"], 2)
        await still_server.stop()

    return still_server.db, resume


async def test_a_new_script_is_applied_once_and_the_race_goes_on(stopped_mid_race, monkeypatch):
    db, resume = stopped_mid_race
    with monkeypatch.context() as patch:
        next_release(patch, ADD_MOTTO)
        with pytest.raises(StoreError, match="older release: run the server"):
            sqlite_file.require_current(db)
        for _ in range(2):
            await resume()
    version, statements = dump(db)
    assert version == len(migrations()) + 1
    assert any(line.endswith(",'Ada');") for line in statements)
    with pytest.raises(StoreError, match="newer release"):
        await resume()


async def test_a_failed_upgrade_leaves_the_file_to_the_old_release(stopped_mid_race, monkeypatch):
    db, resume = stopped_mid_race
    before = dump(db)
    with monkeypatch.context() as patch:
        next_release(patch, ADD_MOTTO, "DELETE FROM journal;\nDROP TABLE no_such_table;")
        with pytest.raises(StoreError, match="no_such_table"):
            await resume()
    assert dump(db) == before
    await resume()


def test_an_old_sqlite_is_refused_before_any_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for use in (sqlite_file.claim, sqlite_file.require_current):
        with pytest.raises(StoreError, match=r"needs SQLite 3\.35"):
            use(tmp_path / "db")
    assert not (tmp_path / "db").exists()


async def test_commits_ask_macos_to_flush_the_drive(still_server):
    async with still_server.store.db.transaction() as tx:
        assert await tx.read("PRAGMA fullfsync") == [(1,)]
