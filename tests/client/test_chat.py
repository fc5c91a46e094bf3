"""Chat, casting and a host with no seat, through the SDK."""

import pytest

from samedeal_client import Client, ConnectionFailed, Refused
from samedeal_protocol.messages.chat import Overlay
from tests.support.lines import GERMAN_WIN
from tests.support.relay import Relay
from tests.support.sdk_races import begin, board_after, organise


def said(place):
    return [line.text or line.emote for line in place.chat.lines]


@pytest.mark.across_nodes
async def test_a_seatless_host_casts_and_held_lines_take_their_place_after_a_restart(server):
    cy, ada, bob = [await server.client(name) for name in ("Cy", "Ada", "Bob")]
    desk = await cy.create("german", sit=False, seed=GERMAN_WIN.seed, countdown_s=0)
    assert (desk.me, desk.state.players, desk.state.host_name) == (None, [], "Cy")
    await desk.appoint("Cy", "caster")
    hers, his = await ada.join(desk.code), await bob.join(desk.code)
    await hers.chat.say("hello")
    await ada.until(lambda: said(hers))
    await desk.set_overlay("players", bob.player.id)
    await desk.start()
    race = await hers.next_race()
    await desk.chat.say("the queen is next")
    await his.chat.emote("good_luck")
    await ada.until(lambda: said(hers) == ["hello", "good_luck"])
    assert hers.state.overlay == Overlay("players", (bob.player.id,))

    await server.stop()
    await server.start()
    await race.move("draw")  # Bob has not seen this card, so only a caster does.
    live = board_after(GERMAN_WIN._replace(moves=["draw"]), 1)
    await cy.until(lambda: desk.race.rivals[ada.player.id].board == live)
    await race.done()
    await ada.until(lambda: len(said(hers)) > 2)
    assert said(hers) == said(desk) == ["hello", "the queen is next", "good_luck"]

    ada.muted.add(cy.player.id)
    assert said(hers) == ["hello", "good_luck"]
    await hers.chat.report("Cy", "Spoilers")
    await desk.chat.silence("Ada")
    with pytest.raises(Refused, match="silenced"):
        await hers.chat.say("but")
    await desk.leave()
    await ada.until(lambda: hers.state.host == ada.player.id)


async def test_a_line_is_never_resent_and_a_refusal_keeps_the_connection(still_server):
    server = still_server
    async with Relay(server) as relay, Client(relay.address, name="Ada") as ada:
        room = await ada.create("german")
        watcher = await server.client()
        seen = await watcher.watch(room.code)
        relay.losing_replies = True
        watcher.on_change(lambda: said(seen) == ["once"] and relay.losing_replies and relay.cut())
        with pytest.raises(ConnectionFailed, match="may not have arrived"):
            await room.chat.say("once")
        with pytest.raises(ConnectionFailed, match="not sent"):
            await room.chat.say("never")
        await ada.ping()
        for _ in range(4):
            await room.chat.emote("wow")
        with pytest.raises(Refused) as first:
            await room.chat.say("too soon")
        server.clock.advance(first.value.retry_ms / 1000 - 0.1)
        with pytest.raises(Refused) as brief:  # Any other request would be sent again.
            await room.chat.say("too soon")
        assert (brief.value.code, ada.connected) == ("rate_limited", True)
        assert said(room) == ["once", *["wow"] * 4]


@pytest.mark.across_nodes
async def test_a_tournaments_chat_and_a_practice_game_outlive_a_restart(server, quick_deals):
    olga, ada, cy = [await server.client(name) for name in ("Olga", "Ada", "Cy")]
    made, hers = await organise(olga, "rounds", ada)
    await made.appoint("Cy", "caster")
    cast = await cy.tournament(made.code)
    await cast.follow()
    await cast.set_overlay("table")
    await hers.chat.say("before")
    await cy.until(lambda: said(cast))
    _, (practice,) = await begin(GERMAN_WIN, ada, practice=True)
    await practice.move("draw")

    await server.stop()
    await server.start()
    await practice.move((await practice.hint()).move)
    await cy.ping()
    await cast.chat.say("after")
    await ada.until(lambda: "after" in said(hers))  # Practice holds no line back.
    await cy.until(lambda: "after" in said(cast))
    assert said(hers) == said(cast) == ["before", "after"]
    assert (cast.view.overlay, cast.view.casters[0].name) == (Overlay("table"), "Cy")
