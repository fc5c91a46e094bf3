"""A node of the last release and a node of this code, as processes in one cluster."""

from contextlib import AsyncExitStack

import pytest

from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, code_of, column, record_of
from tests.support.servers import ServerProcess
from tests.support.tournaments import begin_alone, organise
from tests.support.wires import begin_race, play


@pytest.fixture
async def nodes(released_path, postgresql, nats, monkeypatch):
    db = await postgresql.new_database()
    async with AsyncExitStack() as stack:
        with monkeypatch.context() as patch:
            patch.setenv("PYTHONPATH", released_path)
            old = await stack.enter_async_context(ServerProcess(db, "--nats", nats.url))
        yield {
            "old": old,
            "new": await stack.enter_async_context(ServerProcess(db, "--nats", nats.url)),
        }


@pytest.mark.parametrize(("owner", "heir"), [("old", "new"), ("new", "old")])
async def test_two_releases_run_a_race_together_and_hand_it_over(nodes, owner, heir):
    owner, heir = nodes[owner], nodes[heir]
    ada, bob, eve = await owner.wire("Ada"), await heir.wire("Bob"), await heir.wire()
    for name in ("\u0410da", "B\u043eb"):  # One of the two was registered by the old node.
        assert await code_of(await nodes["new"].wire(), "hello", name=name) == "name_taken"
    room, race = await begin_race(ada, bob, **GERMAN)
    await eve.ok("watch", room=room)
    for wire in (ada, bob):
        await play(wire, race, GERMAN_WIN.moves[:3])
    for wire in (ada, bob):
        await eve.event("moved", player=wire.id, seq=3)
    assert (await ada.event("audience"))["watching"] == 1
    assert column((await eve.ok("rooms"))["rooms"], "room") == [room]

    await owner.stop()

    assert (await bob.event("board", player=bob.id))["seq"] == 3
    ada = await heir.wire(token=ada.token)
    await play(ada, race, GERMAN_WIN.moves[3:], first_seq=4)
    await bob.ok("done", race=race)
    outcome = [("Ada", 1, "won"), ("Bob", 2, "done")]
    assert column((await eve.event("result"))["standings"], "name", "rank", "status") == outcome
    assert column((await record_of(heir, race))["players"], "name", "rank", "status") == outcome


async def test_tournaments_begin_once_the_last_old_node_has_gone(nodes):
    ada = await nodes["new"].wire("Ada")
    options = {"name": "Night", "game": "chateau", "format": "anytime", "deals": 1}
    assert "upgraded" in (await ada.refused("create_tournament", **options))["message"]

    await nodes["old"].stop()

    await begin_alone(ada, await organise(ada, "anytime", ada, deals=1))
