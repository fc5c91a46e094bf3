"""A release's tournaments, clubs, practice and chat go on in this one.

Their tables and pages are among the replies that `test_releases.py` compares.
"""

import json
import shutil

import pytest

from samedeal_client import DEFAULT_SERVER, Address
from samedeal_client.terminal.identity.profile import Profile
from tests.releases.races import FOLDER
from tests.support.clocks import HandClock
from tests.support.parties import code_of
from tests.support.servers import LocalServer

RELEASES = [
    path.parent
    for path in sorted(FOLDER.glob("*/facts.json"))
    if "competitions" in json.loads(path.read_text())
]


def test_the_first_release_with_competitions_is_kept():
    assert FOLDER / "0.2.0" in RELEASES


@pytest.mark.slow
@pytest.mark.usefixtures("quick_deals")
@pytest.mark.parametrize("folder", RELEASES, ids=lambda path: path.name)
async def test_its_competitions_go_on(folder, tmp_path, monkeypatch):
    release = shutil.copytree(folder, tmp_path / "release")
    monkeypatch.setenv("SAMEDEAL_HOME", str(release / "profile"))
    facts = json.loads((release / "facts.json").read_text())
    kept, identity = facts["competitions"], Profile(Address.parse(DEFAULT_SERVER)).find(None)
    async with LocalServer(release / "database.sqlite", clock=HandClock(facts["now"])) as server:
        ada, di = [await server.wire(token=t) for t in (identity.token, kept["caster_token"])]
        await ada.event("said", room=kept["room"], name="Bea", text="Grüß dich")
        await di.ok("follow", tournament=kept["week"])
        await di.event("said", tournament=kept["week"], text="That was hard")
        assert await code_of(ada, "record", race=kept["sealed"]) == "forbidden"
        assert await code_of(di, "enter", tournament=kept["week"]) == "forbidden"
        assert (await ada.ok("next_deal", tournament=kept["week"]))["deal"] == 2
        assert (await ada.ok("hint", race=kept["practice"]))["move"]
        await (await server.wire("Newcomer")).ok("join_club", invite=kept["invite"])
