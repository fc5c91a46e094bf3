"""What each release stored opens whole in this one."""

import json
import shutil

import pytest

from samedeal_client import DEFAULT_SERVER, Address
from samedeal_client.terminal.identity.profile import Profile
from samedeal_protocol import read_record, verify
from tests.releases.races import FOLDER
from tests.support.clocks import HandClock
from tests.support.lines import GERMAN_WIN
from tests.support.server_command import succeeds
from tests.support.servers import LocalServer
from tests.support.wires import play

RELEASES = sorted(path.parent for path in FOLDER.glob("*/facts.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path, monkeypatch):
    copy = shutil.copytree(request.param, tmp_path / "release")
    monkeypatch.setenv("SAMEDEAL_HOME", str(copy / "profile"))
    return copy


def as_far_as(old, new):
    """The new reply without the fields that the old one did not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def test_the_first_release_is_kept():
    assert FOLDER / "0.1.0" in RELEASES


def test_its_record_holds(release):
    record = read_record((release / "record.json").read_bytes())
    verify(record)
    assert [(row.name, row.rank) for row in record.players] == [("Ada", 1), ("Zoë", 2)]


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
async def test_its_profile_opens_its_database_with_nothing_lost(release, engine, request):
    facts, db = json.loads((release / "facts.json").read_text()), release / "database.sqlite"
    if engine == "postgresql":
        async with LocalServer(db, clock=HandClock(facts["now"])):
            pass  # It migrates the file.
        url = await request.getfixturevalue("postgresql").new_database()
        await succeeds("copy", "--db", db, url)
        db = url
    identity = Profile(Address.parse(DEFAULT_SERVER)).find(None)
    async with LocalServer(db, clock=HandClock(facts["now"])) as server:
        ada, zoe, rude = (
            await server.wire(token=identity.token),
            await server.wire(),
            await server.wire(),
        )
        for asked, answered in zip(facts["asked"], facts["answered"], strict=True):
            assert as_far_as(answered, await ada.ok(**asked)) == answered, asked

        replies = await play(ada, facts["racing"], GERMAN_WIN.moves[2:], first_seq=5)
        assert replies[-1]["status"] == "won"
        assert (await ada.ok("daily", game="chateau"))["race"] == facts["attempt"]
        assert (await zoe.ok("hello", code=facts["recovery_key"]))["player"]["name"] == "Zoë"
        lobby = await zoe.event("room", room=facts["lobby"])
        assert [player["name"] for player in lobby["players"]] == ["Zoë", "House Hard"]
        assert (await rude.refused("hello", token=facts["banned_token"]))["code"] == "forbidden"
        assert (await rude.refused("hello", name="Gone"))["code"] == "name_taken"
    assert "Rudeness" in await succeeds("log", "--db", db)
