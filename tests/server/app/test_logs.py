import json
import logging
import sqlite3
from contextlib import closing

import pytest

from samedeal_server.app.logs import start_logging
from samedeal_server.base import codes
from tests.support.parties import code_of
from tests.support.raw import http_request, status_of
from tests.support.servers import ServerProcess
from tests.support.wires import begin_race, play


@pytest.fixture
def logged(capsys, monkeypatch):
    """What the server would write about an exception with this text."""

    def logged(format, text):
        monkeypatch.setattr(logging.root, "handlers", [])
        monkeypatch.setattr(logging.root, "level", logging.root.level)
        start_logging(format)
        try:
            raise ValueError(text)
        except ValueError:
            logging.getLogger("samedeal_server.rooms").exception("It said %s", text)
        return capsys.readouterr().err

    return logged


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_secret_that_a_traceback_quotes_is_hidden(logged, format):
    hidden = [codes.new_token(), codes.new_seed(), codes.new_recovery_key(), "t" * 32, "hunter2"]
    text = logged(format, "Hello(token='{}') seed={} {} {} nats://me:{}@host".format(*hidden))
    assert [secret for secret in hidden if secret in text] == []
    assert text.count("seed=[hidden]") == 2
    assert "test_logs.py" in text


@pytest.mark.parametrize("spelt", [str.upper, str.lower, lambda code: code.replace("-", "")])
@pytest.mark.parametrize("new", [codes.new_invite, codes.new_link_code, codes.new_recovery_key])
def test_a_code_is_hidden_however_it_was_typed_and_an_id_is_not(logged, new, spelt):
    race = codes.new_id()
    assert f"It said /join/[hidden] in {race}" in logged("text", f"/join/{spelt(new())} in {race}")


def test_text_cannot_forge_a_line_or_drive_a_terminal(logged):
    lines = logged("text", "x\n2026-01-01T00:00:00Z info forged\x1b[2J").splitlines()
    assert [line for line in lines if not line.startswith(" ")] == lines[:1]
    assert all(line.isprintable() for line in lines)


@pytest.mark.slow
async def test_a_server_in_trouble_logs_json_with_no_token_and_no_seed(tmp_path):
    with (tmp_path / "log").open("w") as log:
        async with ServerProcess(tmp_path / "db", "--log-format", "json", stderr=log) as server:
            ada = await server.wire("Ada")
            room, race = await begin_race(ada, seed="a sealed seed")
            key = (await ada.ok("recovery"))["code"]
            await play(ada, race, ["draw"])
            await server.get(f"/nowhere?token={ada.token}")
            await status_of(server, http_request(f"/join/{key} and more"))
            await ada.refused("hello", token=ada.token, nonsense=key)
            with closing(sqlite3.connect(server.db)) as db, db:
                db.execute("INSERT INTO journal VALUES (?, 2, x'c1')", (race,))
                refuse = "BEGIN SELECT RAISE(ABORT, 'no'); END"
                db.execute(f"CREATE TRIGGER refuse BEFORE INSERT ON journal {refuse}")
            assert await code_of(ada, "move", race=race, seq=2, move="draw") == "unavailable"
            await ada.event("gone", room=room)
    text = (tmp_path / "log").read_text()

    lines = [json.loads(line) for line in text.splitlines()]
    assert all({"time", "level", "source", "message"} <= set(line) for line in lines)
    assert [room in line["message"] for line in lines if "traceback" in line] == [True, True]
    assert [secret for secret in (ada.token, key, "sealed seed") if secret in text] == []
