"""What players and operators do, where it takes more than one node."""

import asyncio
from unittest.mock import Mock

import msgspec

from samedeal_server.cluster import messages
from samedeal_server.cluster.nats_link import NatsLink
from samedeal_server.cluster.transport import Transport
from samedeal_server.storage.moderation.moderation import Moderation
from tests.support.parties import GERMAN, STOCK, column, heard, open_room
from tests.support.wires import begin_race, play


async def on_each_node(cluster, *names):
    return [await cluster.wire(name) for name in names]


async def test_the_list_holds_the_rooms_of_every_node(still_server):
    ada, bob = await on_each_node(still_server, "Ada", "Bob")
    rooms = {await open_room(ada), await open_room(bob)}
    assert [len(node.parts.core.directory) for node in still_server.nodes] == [1, 1]
    for wire in (ada, bob):
        assert set(column((await wire.ok("rooms"))["rooms"], "room")) == rooms


async def test_a_second_connection_on_another_node_hears_of_a_new_room_and_plays_in_it(server):
    first = await server.wire("Ada")
    second = await server.wire(token=first.token)

    _, race = await begin_race(first, **GERMAN)
    await second.event("board", race=race)
    await play(first, race, ["draw"])

    assert (await second.event("moved"))["card"] == STOCK[0]
    await play(second, race, ["draw"], 2)
    assert (await first.event("moved"))["card"] == STOCK[1]


async def test_an_event_crosses_once_however_many_watch_on_the_other_node(
    still_server, monkeypatch
):
    home, away = still_server.nodes
    ada = await home.wire("Ada")
    room, race = await begin_race(ada, **GERMAN)
    crowd = [await away.wire() for _ in range(5)]
    for wire in crowd:
        await wire.ok("watch", room=room)
    await still_server.quiet()
    crossed, node = [], away.parts.hosting.lifecycle
    take = node.take
    monkeypatch.setattr(node, "take", lambda *sent: (crossed.append(sent[1]), take(*sent)))

    await play(ada, race, ["draw"])

    for wire in crowd:
        await wire.event("moved", seq=1)
    assert [
        len(message.sends) for message in crossed if isinstance(message, messages.Delivery)
    ] == [1]
    still_server.clock.advance(1)
    assert (await ada.event("audience"))["watching"] == 5


async def test_after_a_lost_envelope_a_spectator_gets_the_board_again(server, monkeypatch):
    home, away = server.nodes
    ada, eve = await home.wire("Ada"), await away.wire()
    room, race = await begin_race(ada, **GERMAN)
    await eve.ok("watch", room=room)
    await eve.event("board", seq=0)
    lost, publish = asyncio.Event(), NatsLink.publish

    async def lose(link, subject, payload):
        envelope = messages.decode_envelope(payload)
        if envelope.sender != home.store.db.epoch:
            await publish(link, subject, payload)
        elif envelope.messages:
            lost.set()

    with monkeypatch.context() as patch:
        patch.setattr(NatsLink, "publish", lose)
        await play(ada, race, ["draw"])
        await lost.wait()

    assert (await eve.event("board", seq=1))["waste"] == [STOCK[0]]


def test_envelopes_that_come_late_are_dropped():
    transport, receiver = Transport(None), Mock()
    transport.begin_as(1)
    transport.meet(2, "inbox")
    transport.send = Mock()
    encoded = [msgspec.Raw(messages.encode(messages.Leaving()))]

    for number in (3, 1, 2, 4):
        envelope = messages.Envelope(2, "inbox", 1, number, encoded)
        transport._receive(messages.encode(envelope), receiver)

    assert [call[0] for call in receiver.mock_calls] == ["lost_messages_from", "take"]


async def test_rivals_on_two_nodes_meet_in_a_quick_match(server):
    clients = [await server.client(name) for name in ("Ada", "Bob")]
    searches = [await client.quick("chateau") for client in clients]
    one, other = [await search.matched() for search in searches]
    assert one.code == other.code
    await clients[0].until(lambda: all(player.online for player in one.state.players))
    assert one.state.rated


async def test_there_is_one_daily_deal_one_attempt_and_one_live_board(server):
    ada, bob = await on_each_node(server, "Ada", "Bob")
    twins = [ada, await server.nodes[1].wire(token=ada.token)]
    await bob.ok("subscribe", game="chateau")

    replies = await asyncio.gather(*(wire.ok("daily", game="chateau") for wire in (*twins, bob)))

    assert replies[0]["race"] == replies[1]["race"] != replies[2]["race"]
    boards = [await wire.event("board") for wire in (*twins, bob)]
    assert boards[0]["piles"] == boards[1]["piles"] == boards[2]["piles"]
    await twins[1].ok("done", race=replies[0]["race"])
    assert column((await bob.event("leaderboard"))["page"]["rows"], "name") == ["Ada"]


async def test_a_house_bot_plays_on_after_its_room_is_handed_over(server):
    home, away = server.nodes
    ada = await home.wire("Ada")
    options = {"game": "chateau", "bots": ["hard"], "countdown_s": 0}
    room = (await ada.ok("create", **options))["room"]
    await ada.ok("ready", room=room)
    race = (await ada.event("board"))["race"]
    back = await away.wire(token=ada.token)

    await home.stop()
    while (await back.ask("done", race=race))["type"] != "ok":
        await asyncio.sleep(0.05)

    winner = (await back.event("result"))["standings"][0]
    assert (winner["player"], winner["move_count"] > 0) == ("house-hard", True)
    await home.start()


async def test_a_ban_reaches_every_node(server):
    ada, bob = await on_each_node(server, "Ada", "Bob")
    room = await open_room(ada, bob)

    await Moderation(server.nodes[0].store.db, 0).ban(bob.id, banned=True)

    await bob.event("signed_out")
    while len((await ada.event("room", room=room))["players"]) > 1:
        pass
    assert await heard(bob, "room") == []


async def test_a_node_forgets_a_far_room_that_nobody_there_is_in(server):
    home, away = server.nodes
    room = await open_room(await home.wire("Ada"))
    eve = await away.wire()
    await eve.ok("watch", room=room)
    assert home.parts.hosting.lifecycle.remote_audience._hearing

    await eve.socket.close()

    while (
        away.parts.hosting.lifecycle.remote_rooms._far
        or home.parts.hosting.lifecycle.remote_audience._hearing
    ):
        await asyncio.sleep(0.05)
