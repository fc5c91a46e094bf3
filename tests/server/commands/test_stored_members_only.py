"""Only an explicit flag opens a members-only server."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.boards import ROOT
from tests.support.client_command import read_until
from tests.support.forks import ForkedServer
from tests.support.parties import code_of
from tests.support.server_command import run_in_process

pytestmark = pytest.mark.slow

RELEASED = ROOT / "tests/releases/0.2.0/database.sqlite"


async def is_closed(server):
    """By what it says, and by what it does to a stranger."""
    closed = json.loads((await server.get("/api/info"))[2])["members_only"]
    assert (await server.get("/api/rooms"))[0] == (403 if closed else 200)
    if closed:
        assert await code_of(await server.wire(), "hello", name="Stranger") == "forbidden"
    return closed


async def starts_closed(db, *flags):
    async with ForkedServer(db, *flags) as server:
        return await is_closed(server)


async def operate(db, *words):
    status, said = await run_in_process(*words, "--db", db)
    assert status == 0, said
    return said


async def test_a_start_without_the_flag_keeps_the_last_choice(tmp_path):
    db = tmp_path / "db"
    assert not await starts_closed(db)
    assert "Anybody can register" in await operate(db, "invite")
    assert not await starts_closed(db)
    assert await starts_closed(db, "--members-only")
    assert "Anybody can register" not in await operate(db, "invite")
    assert await starts_closed(db)
    assert not await starts_closed(db, "--no-members-only")
    assert not await starts_closed(db)


async def test_the_choice_goes_with_a_backup_and_a_copy(tmp_path, postgresql):
    db, backup, moved = tmp_path / "db", tmp_path / "backup", tmp_path / "moved"
    await starts_closed(db, "--members-only")
    await operate(db, "backup", backup)
    await operate(moved, "restore", backup)
    assert await starts_closed(moved)
    await operate(backup, "copy", url := await postgresql.new_database())
    assert await starts_closed(url)


async def test_a_backup_from_an_open_time_does_not_open_the_server(tmp_path):
    db, backup, released = tmp_path / "db", tmp_path / "backup", tmp_path / "released"
    await starts_closed(db)
    await operate(db, "backup", backup)
    async with ForkedServer(db, "--members-only") as server:
        await server.kill()  # The choice is then only in SQLite's log.
    for older in (backup, shutil.copyfile(RELEASED, released)):
        await operate(db, "restore", older)
        assert await starts_closed(db)


@pytest.mark.parametrize("invited", [False, True])
async def test_an_earlier_release_is_taken_as_members_only_if_it_made_an_invite(tmp_path, invited):
    db = shutil.copyfile(RELEASED, tmp_path / "db")
    if invited:
        with closing(sqlite3.connect(db)) as old, old:
            old.execute("INSERT INTO site_invite VALUES (x'00', 0)")
    assert await starts_closed(db) == invited


async def test_one_node_with_the_flag_closes_those_that_run_and_those_that_come(postgresql, nats):
    url, joining = await postgresql.new_database(), ("--nats", nats.url)
    async with ForkedServer(url, *joining, "--no-members-only") as running:
        ada = await running.wire("Ada")
        assert await starts_closed(url, *joining, "--members-only")
        await read_until(running.process.stdout, "for members only")
        assert await is_closed(running)
        await running.wire(token=ada.token)
        assert await starts_closed(url, *joining)


async def protections(server):
    """Whether chat has only emotes, and whether the name Admin is blocked."""
    chat_text = json.loads((await server.get("/api/info"))[2])["chat_text"]
    reply = await (await server.wire()).ask("hello", name="Admin")
    return not chat_text, "not allowed" in reply.get("message", "")


async def starts_with(db, *flags):
    async with ForkedServer(db, *flags) as server:
        return await protections(server)


async def test_only_a_flag_brings_back_chat_text_or_blocked_names(tmp_path):
    db, backup, names = tmp_path / "db", tmp_path / "backup", tmp_path / "names"
    await starts_closed(db)
    await operate(db, "backup", backup)
    names.write_text("root\nadmin*\n")
    assert await starts_with(db, "--no-chat-text", "--blocked-names", str(names)) == (True, True)
    assert await starts_with(db, "--no-members-only") == (True, True)
    await operate(db, "restore", backup)
    assert await starts_with(db) == (True, True)
    assert await starts_with(db, "--chat-text") == (False, True)
    names.write_text("")
    assert await starts_with(db, "--blocked-names", str(names)) == (False, False)


async def test_one_node_without_chat_text_takes_it_from_those_that_run(postgresql, nats):
    url, joining = await postgresql.new_database(), ("--nats", nats.url)
    async with ForkedServer(url, *joining) as running:
        await starts_with(url, *joining, "--no-chat-text")
        await read_until(running.process.stdout, "only emotes")
        assert await protections(running) == (True, False)
