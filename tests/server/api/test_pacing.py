"""What slows the greedy, and spaces the work of a busy server."""

import asyncio
import heapq
from unittest.mock import Mock

import pytest

from samedeal_protocol.codec import JSON
from samedeal_protocol.messages.base import Player
from samedeal_server.api import pacing
from samedeal_server.base.limits import Limits
from samedeal_server.base.meters import Meters
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting import public_rooms
from samedeal_server.net import outbox
from samedeal_server.net.outbox import Flusher, Outbox
from tests.support.parties import column
from tests.support.rigs import HeldCommit

SLICE = 16  # Frames.


def connect(player=None):
    peer = Peer(Mock(), JSON, "127.0.0.1")
    peer.player = player
    return peer


def read_slice(server, peer):
    """As a connection with a backlog does. Returns its rest."""
    pacer = server.parts.network.pacing
    turn = pacer.next_turn(peer)
    for _ in range(SLICE):
        pacer.count_frame(peer)
    return pacer.rest_s(peer, turn, SLICE) if turn.frame_s else 0


def flood(server, peers, seconds):
    """Returns the frames read, and the peers still open."""
    due, now, frames = [(0, number) for number in range(len(peers))], 0.0, 0
    while due and due[0][0] < seconds:
        when, number = heapq.heappop(due)
        server.clock.advance(round(when, 3) - round(now, 3))
        now, frames, peer = when, frames + SLICE, peers[number]
        rest_s = read_slice(server, peer)
        if not peer.wire.evict.called:
            heapq.heappush(due, (now + rest_s, number))
    return frames, [peers[number] for _, number in due]


@pytest.mark.parametrize("count", [1, 3, 10])
@pytest.mark.parametrize("player", [None, Player("id", "Ada", False)])
async def test_floods_are_closed_however_many_come_at_once(still_server, count, player):
    peers = [connect(player) for _ in range(count)]
    _, still_open = flood(still_server, peers, 7 * count)
    assert still_open == []


async def test_strangers_floods_are_together_read_no_faster_than_one(still_server):
    peers = [connect() for _ in range(10)]
    flood(still_server, peers, 1)
    frames, still_open = flood(still_server, peers, 10)
    assert len(still_open) == 10
    assert frames == pytest.approx(10 * 750, rel=0.05)


async def test_a_player_in_a_hurry_does_not_wait_behind_floods(still_server):
    flood(still_server, [connect() for _ in range(10)], 2)
    ada = connect(Player("id", "Ada", False))
    assert max(read_slice(still_server, ada) for _ in range(50)) == pytest.approx(SLICE / 750)


async def test_queries_are_paced_past_a_share_of_the_allowance(still_server, monkeypatch):
    naps = []

    async def nap(seconds):
        naps.append(seconds)

    monkeypatch.setattr(pacing, "asyncio", Mock(sleep=nap))
    wire = await still_server.wire()
    for _ in range(453):
        await wire.ok("rooms")
    assert naps == [0.02] * 3


async def test_a_list_of_more_rooms_than_it_shows_is_made_once_a_second(still_server, monkeypatch):
    monkeypatch.setattr(public_rooms, "MOST_LISTED", 2)
    ada = await still_server.wire("Ada")

    async def open_and_list(seats):
        room = (await ada.ok("create", game="german", seats=seats))["room"]
        return room, await ada.ok("rooms")

    opened = [await open_and_list(seats) for seats in (2, 2, 1, 2)]
    assert [listing["total"] for _, listing in opened] == [1, 2, 3, 3]
    still_server.clock.advance(1)
    listing = await ada.ok("rooms")
    assert (listing["total"], column(listing["rooms"], "room")) == (4, [opened[3][0], opened[1][0]])


async def test_a_kept_list_never_shows_a_room_whose_commit_failed(still_server, monkeypatch):
    monkeypatch.setattr(public_rooms, "MOST_LISTED", 0)
    ada = await still_server.wire("Ada")
    with HeldCommit(still_server) as commit:
        id = await ada.send("create", game="german")
        await commit.reached()
        assert still_server.parts.hosting.public_rooms.here().total == 1
        commit.fail(stored=False)
    assert (await ada.reply(id))["code"] == "unavailable"
    assert (await ada.ok("rooms"))["total"] == 0


async def test_on_a_busy_server_news_waits_for_a_reply_or_its_own_time(monkeypatch):
    timers, loop = [], asyncio.get_running_loop()
    by_hand = Mock(call_soon=loop.call_soon, call_later=lambda *timer: timers.append(timer))
    monkeypatch.setattr(outbox, "asyncio", Mock(get_running_loop=lambda: by_hand))
    flusher = Flusher(Limits(), Meters(connections=64))
    transports = [Mock(is_closing=bool, get_write_buffer_size=int) for _ in range(2)]
    idle, moving = (Outbox(flusher, transport, Mock()) for transport in transports)
    idle.open = moving.open = True

    def written():
        return [[call.args[0] for call in each.write.call_args_list] for each in transports]

    monkeypatch.setattr(outbox, "time", Mock(monotonic=lambda: 50))
    idle.write(b"news", by_ms=50_410)
    moving.write(b"news", by_ms=50_410)
    moving.write(b"reply")
    await asyncio.sleep(0)
    assert written() == [[], [b"newsreply"]]

    ((delay_s, flush, tick),) = timers
    flush(tick)
    assert (delay_s, written()) == (pytest.approx(0.4), [[b"news"], [b"newsreply"]])
