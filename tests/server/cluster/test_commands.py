"""`samedeal-server` on PostgreSQL."""

import pytest

from tests.end_to_end.test_server_command import refusal
from tests.support.forks import ForkedServer
from tests.support.parties import GERMAN, STOCK, record_of
from tests.support.programs import free_port, sql
from tests.support.server_command import run_in_process
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play


async def test_one_node_needs_no_nats_refuses_a_second_and_survives_a_kill(postgresql, nats):
    async with ForkedServer(url := await postgresql.new_database()) as server:
        ada = await server.wire("Ada")
        _, race = await begin_race(ada, **GERMAN)
        for flags in ((), ("--nats", nats.url)):
            assert "both need --nats" in await refusal("--db", url, *flags)
        await play(ada, race, ["draw"])

        await server.kill()
        await server.start()

        back = await server.wire(token=ada.token)
        assert (await back.event("board"))["waste"] == [STOCK[0]]
        assert await run_in_process("rename", "ada", "Eve", "--db", url) == (
            0,
            f"Ada ({ada.id}) is now Eve.\n",
        )


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("CREATE TABLE recipes (name text)", "not samedeal's"),
        ("CREATE TABLE samedeal AS SELECT 9999 AS version", "newer release"),
    ],
)
async def test_a_foreign_or_newer_database_is_refused_untouched(postgresql, statement, message):
    await sql(url := await postgresql.new_database(), statement)
    assert message in await refusal("--db", url)
    assert await sql(url, "SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'") == [(1,)]


async def test_what_cannot_be_reached_is_named_without_its_password(postgresql, tmp_path):
    nowhere = f"me:hunter2@127.0.0.1:{free_port()}"
    sentences = [
        await refusal("--db", f"postgresql://{nowhere}/site"),
        await refusal("--db", "postgresql://me:hunter2@127.0.0.1:port/site"),
        await refusal("--db", await postgresql.new_database(), "--nats", f"nats://{nowhere}"),
        await refusal("--db", tmp_path / "db", "--nats", f"nats://{nowhere}"),
    ]
    causes = ["Connection refused", "not a valid", "Cannot use NATS", "share PostgreSQL"]
    for sentence, cause in zip(sentences, causes, strict=True):
        assert cause in sentence
        assert "hunter2" not in sentence


async def test_a_copy_holds_players_records_and_races_in_play(postgresql, tmp_path):
    url = await postgresql.new_database()
    async with LocalServer(file := tmp_path / "samedeal.db") as old:
        ada = await old.wire("Ada")
        daily = (await ada.ok("daily", game="chateau"))["race"]
        (_, finished), (_, running) = [await begin_race(ada, **GERMAN) for _ in range(2)]
        for race in (daily, finished):
            await ada.ok("done", race=race)
        await play(ada, running, ["draw"])
        await ada.ok("revoke")  # It leaves a numbered row, which the next must come after.
        record, board = await record_of(old, finished), await ada.ok("leaderboard", game="chateau")
        assert "Another samedeal server" in (await run_in_process("copy", "--db", file, url))[1]

    status, said = await run_in_process("copy", "--db", file, url)

    assert (status, "4 players, 2 races, 3 rooms" in said) == (0, True)
    assert "not empty" in (await run_in_process("copy", "--db", file, url))[1]
    async with LocalServer(url) as new:
        back = await new.wire(token=ada.token)
        assert (await play(back, running, ["draw"], 2))[0]["card"] == STOCK[1]
        assert await record_of(new, finished) == record
        assert (await back.ok("leaderboard", game="chateau"))["rows"] == board["rows"]
        await back.ok("revoke")
