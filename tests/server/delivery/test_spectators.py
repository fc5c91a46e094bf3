import json
import socket

import pytest
from websockets.asyncio.client import connect

from samedeal_server.base.limits import Limits
from tests.support.clocks import HandClock
from tests.support.lines import CHATEAU_WIN
from tests.support.parties import (
    CARDS,
    GERMAN,
    STOCK,
    code_of,
    column,
    heard,
    only,
    open_room,
    players,
    ready_up,
    record_of,
    restart,
    settle,
    shown,
    snapshot,
)
from tests.support.rigs import HeldCommit, has_heard_nothing
from tests.support.servers import LocalServer
from tests.support.wires import Wire, begin_race, play


@pytest.mark.across_nodes
async def test_a_spectator_follows_a_room_from_its_lobby_into_a_rematch(still_server):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, bob, game="chateau", seed=CHATEAU_WIN.seed)
    spectator = await still_server.wire()
    await spectator.ok("watch", room=room)
    race = await ready_up(room, ada, bob)

    await play(ada, race, CHATEAU_WIN.moves)

    events = await spectator.drain()
    assert column(only(events, "board"), "player", "seq") == [(ada.id, 0), (bob.id, 0)]
    assert column(only(events, "moved"), "move") == CHATEAU_WIN.moves
    await bob.ok("done", race=race)
    await spectator.event("result", race=race)
    await spectator.event("board", race=await ready_up(room, ada, bob))


@pytest.mark.across_nodes
async def test_a_spectator_who_leaves_hears_no_more(still_server):
    ada, spectator = await players(still_server, 2)
    room, race = await begin_race(ada)
    await spectator.ok("watch", room=room)
    await spectator.ok("leave", room=room)
    await spectator.drain()

    await play(ada, race, ["draw"])
    await ada.ok("done", race=race)
    assert await spectator.drain() == []


@pytest.mark.parametrize(("boards", "visible"), [("safe", 3), ("live", 6)])
async def test_every_way_of_watching_shows_the_same(still_server, boards, visible):
    ada, bob, ended, gone = await players(still_server, 4)
    room, race = await begin_race(ada, bob, ended, gone, **GERMAN, boards=boards)
    early = await still_server.wire()
    await early.ok("watch", room=room)
    await play(bob, race, ["draw"])
    await play(ada, race, ["4-1", "draw", "w-2", "draw", "draw", "draw"])
    await ended.ok("done", race=race)
    await gone.ok("leave", room=room)

    paths = {"watch": await early.drain(), "ended seat": await ended.drain()}
    paths["late watch"] = await snapshot(still_server, room)
    paths["resync"] = await (await still_server.wire(token=ended.token)).drain()
    await gone.drain()
    await gone.ok("watch", room=room)
    paths["watch after leaving"] = await gone.drain()
    await ended.ok("join", room=room)
    paths["join again"] = await ended.drain()
    await restart(still_server)
    paths["after a restart"] = await snapshot(still_server, room)

    assert {path: shown(events, ada) for path, events in paths.items()} == dict.fromkeys(
        paths, visible
    )
    secret = next(card for card in STOCK[1:4] if card not in CARDS[:9])
    for path, events in paths.items():
        assert (f'"{secret}"' in json.dumps(events)) == (boards == "live"), path


@pytest.mark.across_nodes
@pytest.mark.parametrize("boards", ["safe", "live"])
@pytest.mark.parametrize("line", [GERMAN, {"game": "chateau", "seed": CHATEAU_WIN.seed}], ids=str)
async def test_a_racer_sees_only_progress_even_when_also_watching(still_server, line, boards):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, bob, **line, boards=boards)
    watched_first = await still_server.wire()
    await watched_first.ok("watch", room=room)
    await watched_first.hello(token=bob.token)
    race = await ready_up(room, ada, bob)
    await bob.ok("watch", room=room)

    await play(ada, race, (await ada.ok("board", race=race))["legal"][:1])
    await ada.ok("done", race=race)
    still_server.clock.advance(1)

    tab = await still_server.wire(token=bob.token)
    await tab.ok("watch", room=room)
    assert (await tab.ok("board", race=race))["player"] == bob.id
    for wire in (bob, watched_first, tab):
        await wire.drain()
        assert shown(wire.log, ada) is None
        rows = only(wire.log, "progress")[-1]["standings"]
        assert (ada.id, "done") in column(rows, "player", "status")


@pytest.mark.across_nodes
@pytest.mark.parametrize("boards", ["safe", "live"])
async def test_the_record_and_every_board_open_when_the_race_ends(still_server, boards):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, **GERMAN, boards=boards)
    await play(ada, race, ["draw"] * 3)
    await ada.ok("done", race=race)
    assert await code_of(ada, "record", race=race) == "forbidden"
    assert (await still_server.get(f"/api/races/{race}"))[0] == 403
    assert GERMAN["seed"] not in json.dumps(ada.log + await snapshot(still_server, room))

    await bob.ok("done", race=race)

    events = await snapshot(still_server, room)
    assert shown(events, ada) == 3
    assert column(only(events, "result"), "seed", "cards") == [(GERMAN["seed"], list(CARDS))]
    assert (await bob.ok("record", race=race))["record"] == await record_of(still_server, race)
    await bob.ok("watch", room=room)
    assert shown(await bob.drain(), ada) == 3


class NarrowWire(Wire):
    """With small buffers in the kernel, so that it soon backs up into the server."""

    async def __aenter__(self):
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        host, port = self._address.split(":")
        narrow.connect((host, int(port)))
        self.socket = await connect(f"ws://{self._address}/ws", sock=narrow, ping_interval=None)
        return self

    async def __aexit__(self, *_):
        self.socket.transport.abort()
        await self.socket.wait_closed()


@pytest.mark.slow
async def test_a_spectator_who_stops_reading_is_cut_off_and_nobody_else_notices(tmp_path):
    limits = Limits(outbox_bytes=64 * 1024).without_counts()
    async with (
        LocalServer(tmp_path / "db", clock=HandClock(), limits=limits) as server,
        NarrowWire(server.address) as deaf,
    ):
        ada, friend = await players(server, 2)
        room, race = await begin_race(ada, **GERMAN)
        await deaf.hello("Deaf")
        lobby = await open_room(friend, deaf)  # Here the friend can see the connection go.
        await deaf.ok("watch", room=room)
        await friend.ok("watch", room=room)
        await settle(deaf, friend)
        deaf.socket.transport.pause_reading()

        for first in range(1, 50_000, 100):
            await play(ada, race, ["4-1", "undo"] * 50, first)
            events = await friend.drain()
            assert column(only(events, "moved"), "seq") == list(range(first, first + 100))
            if changes := only(events, "room", room=lobby):
                break

        assert [column(event["players"], "online") for event in changes] == [[True, False]]
        await play(ada, race, ["draw"], first + 100)


async def test_a_spectator_who_comes_while_a_commit_is_on_its_way_misses_no_move(tmp_path):
    limits = Limits(watched_rooms=None)  # Or the `watch` would wait for that commit.
    async with LocalServer(tmp_path / "db", clock=HandClock(), limits=limits) as server:
        ada, spectator = await players(server, 2)
        room, race = await begin_race(ada, **GERMAN, boards="live")
        await settle(ada)

        with HeldCommit(server) as commit:
            await ada.send("move", race=race, seq=1, move="4-1")
            await commit.reached()
            await spectator.send("watch", room=room)
            assert await has_heard_nothing(spectator)
            last = await ada.send("move", race=race, seq=2, move="undo")
            assert await has_heard_nothing(ada)
        await ada.reply(last)

        assert (await spectator.event("board", player=ada.id))["seq"] == 1
        assert column(await heard(spectator, "moved"), "seq") == [2]
