"""The server measures a racer's round trip itself, on whichever node holds the connection."""

import json

import pytest

from tests.support.parties import GERMAN, column, only, record_of
from tests.support.raw import PING, PONG, dial, frame, upgrade
from tests.support.wires import begin_race

pytestmark = pytest.mark.across_nodes


class Racer:
    """A connection that answers a ping only when the test says so."""

    def __init__(self, raw):
        self.raw, self.pings, self.events = raw, [], []

    async def ask(self, type, **fields):
        self.raw.writer.write(frame(json.dumps({"type": type, "id": 1, **fields})))
        while True:
            opcode, payload = await self.raw.frame()
            if opcode == PING:
                self.pings.append(payload)
            elif "id" in (message := json.loads(payload)):
                assert message["type"] == "ok", message
                return message
            else:
                self.events.append(message)

    async def pong(self, payload):
        self.raw.writer.write(frame(payload, PONG))
        await self.ask("ping")


@pytest.mark.parametrize(
    ("echoed", "credit_ms"), [(True, 120), (False, 0)], ids=["true", "made-up"]
)
async def test_the_time_from_a_ping_to_its_pong_is_credited(still_server, echoed, credit_ms):
    host = await still_server.wire("Bob")
    room = (await host.ok("create", countdown_s=0, **GERMAN))["room"]
    async with dial(still_server, upgrade()) as raw:
        await raw.status()
        ada = Racer(raw)
        await ada.ask("hello", name="Ada")
        await ada.ask("join", room=room)
        assert ada.pings == []
        await host.ok("start", room=room)
        race = (await host.event("board"))["race"]
        await ada.ask("board", race=race)

        still_server.clock.advance(0.12)
        await ada.pong(ada.pings[0] if echoed else b"soon")
        await ada.ask("move", race=race, seq=1, move="draw")
        still_server.clock.advance(1)
        await ada.ask("move", race=race, seq=2, move="4-1")
        await ada.ask("done", race=race)
    await host.ok("done", race=race)

    rows = {row["name"]: row for row in (await record_of(still_server, race))["players"]}
    assert (rows["Ada"]["credit_ms"], rows["Ada"]["moves"][1][0]) == (credit_ms, 1120 - credit_ms)
    told = column(only(ada.events, "clock"), "credit_ms", "lag_ms")
    assert told == [(0, 120), (120, 120)] * echoed


@pytest.mark.parametrize(("game", "pings"), [("german", 2), ("chateau", 0)])
async def test_pings_go_on_only_during_a_race_with_draws(still_server, game, pings):
    tab = await still_server.wire("Ada")
    _, race = await begin_race(tab, game=game)
    async with dial(still_server, upgrade()) as raw:
        await raw.status()
        ada, answered = Racer(raw), 0
        await ada.ask("hello", token=tab.token)
        for request in ("board", "done", "board", "board"):
            await ada.ask(request, race=race)
            await ada.ask("ping")
            for payload in ada.pings[answered:]:
                await ada.pong(payload)
            answered = len(ada.pings)
            still_server.clock.advance(2)
            await tab.drain()
    assert len(ada.pings) == pings
