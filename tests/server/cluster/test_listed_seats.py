"""A seat is stored before its room begins the race, and its node can be lost in between."""

import asyncio

import pytest

from samedeal_server.hosting.opener import Opener
from tests.support.tournaments import organise, view_of


@pytest.fixture
def stored_rooms(monkeypatch):
    """Each room that was stored. Its node never opens it."""
    states = asyncio.Queue()
    monkeypatch.setattr(Opener, "open", lambda _, state, *__: states.put_nowait(state))
    return states


async def answers_about(server, token, race):
    """The codes with which each node refuses to show the board and the record."""
    wires = [await node.wire(token=token) for node in server.nodes]
    asked = [(wire, type) for wire in wires for type in ("board", "record")]
    return {(type, (await wire.refused(type, race=race))["code"]) for wire, type in asked}


NOT_YET = {("board", "unavailable"), ("record", "forbidden")}


async def test_a_tournament_seat_whose_room_is_not_open_is_not_unknown(still_server, stored_rooms):
    ada = await still_server.nodes[0].wire("Ada")
    code = await organise(ada, "rounds", ada)
    await ada.ok("start_round", tournament=code)
    await stored_rooms.get()
    race = (await view_of(ada, code))["you"]["seat"]["race"]

    assert await answers_about(still_server, ada.token, race) == NOT_YET


async def test_a_daily_whose_room_is_not_open_is_not_unknown(
    still_server, quick_deals, stored_rooms
):
    ada = await still_server.nodes[0].wire("Ada")
    await ada.send("daily", game="chateau")
    race = (await stored_rooms.get()).preset.race

    assert await answers_about(still_server, ada.token, race) == NOT_YET
