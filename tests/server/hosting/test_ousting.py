"""Somebody who is banned, deleted or removed is taken out of every part of a room."""

import json

import pytest

from samedeal_server.storage.engines.opening import open_database
from samedeal_server.storage.moderation.moderation import Moderation
from samedeal_server.storage.store import Store
from tests.support.contestants import in_time
from tests.support.parties import (
    GERMAN,
    code_of,
    column,
    heard,
    look,
    open_room,
    players,
    ready_up,
    snapshot,
)
from tests.support.wires import begin_race

pytestmark = pytest.mark.across_nodes


async def ban(store, player, now_ms):
    await Moderation(store.db, now_ms).ban(player, banned=True)


async def delete(store, player, now_ms):
    await store.players.delete(player, now_ms)


@pytest.mark.parametrize("down", [False, True], ids=["running", "stopped"])
@pytest.mark.parametrize("oust", [ban, delete])
async def test_an_ousted_players_roles_and_name_leave_every_room(still_server, oust, down):
    ada, sam = await still_server.wire("Ada"), await still_server.wire("Samantha")
    played, race = await begin_race(sam, ada, **GERMAN)
    for wire in (sam, ada):
        await wire.ok("done", race=race)
    haunted, _ = await begin_race(ada, from_race=race)
    racing, _ = await begin_race(ada, sam)
    hosted = await open_room(sam, ada, sit=False)
    cast, run, barred = [await open_room(ada) for _ in range(3)]
    await ada.ok("appoint", room=cast, player=sam.id, role="caster")
    await ada.ok("appoint", room=run, player=sam.id, role="official")
    await ada.ok("remove", room=barred, player=sam.id)

    if down:
        await still_server.stop()
    store = Store(await open_database(still_server.db, serving=False))
    try:
        await oust(store, sam.id, still_server.clock.now().wall_ms)
        if down:
            await still_server.start()
            ada = await still_server.wire(token=ada.token)
        else:
            await in_time(still_server, sam, "signed_out")
            await in_time(still_server, ada, "room", room=hosted, host=ada.id)
        later, _ = await begin_race(ada, from_race=race)

        for room in (played, haunted, racing, hosted, cast, run, barred, later):
            assert "Samantha" not in json.dumps(await snapshot(still_server, room))
            state = await look(still_server, room)
            assert (column(state["players"], "name"), state["host"]) == (["Ada"], ada.id)
            assert not {"casters", "officials"} & set(state)
        stored = await store.db.read("SELECT state FROM rooms UNION ALL SELECT entry FROM journal")
        assert not [row for (row,) in stored if b"Samantha" in row]
    finally:
        await store.db.close()


async def test_a_removed_spectator_stops_watching_a_private_room_on_every_connection(still_server):
    ada, bob, cy = await players(still_server, 3)
    tab, unnamed = await still_server.wire(token=cy.token), await still_server.wire()
    room = await open_room(ada, bob, private=True)
    for wire in (cy, tab, unnamed):
        await wire.ok("watch", room=room)

    await ada.ok("remove", room=room, player="cy")
    await unnamed.hello(token=cy.token)

    for wire in (cy, tab, unnamed):
        await wire.event("gone", room=room, reason="removed")
        await wire.drain()
    await ada.ok("say", room=room, text="Now we can talk")
    await ready_up(room, ada, bob)
    assert [await wire.drain() for wire in (cy, tab, unnamed)] == [[], [], []]
    assert await code_of(cy, "watch", room=room) == "forbidden"
    await ada.ok("remove", room=room, player="Cy", removed=False)
    await cy.ok("watch", room=room)
    assert column(await heard(cy, "said"), "text") == ["Now we can talk"]
