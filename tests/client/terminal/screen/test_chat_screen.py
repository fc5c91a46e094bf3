"""Chat and casting on the full screen, at 80 by 24."""

import pytest
from rich.cells import cell_len
from textual import events

from samedeal_protocol.messages.chat import Overlay
from tests.client.terminal.screen.piloting import screen_of, table_of
from tests.support.lines import GERMAN_WIN
from tests.support.sdk_races import organise

pytestmark = pytest.mark.slow


async def test_typing_moves_no_card_a_refused_line_is_kept_and_text_stays_text(server):
    ada, bob = await server.client("Ada"), await server.client("[b]שלום")
    room = await ada.create("german", seed=GERMAN_WIN.seed, countdown_s=0)
    his = await bob.join(room.code)
    async with screen_of(ada, room) as screen:
        await his.chat.say("[red]:smile: " + "漢" * 90)
        await screen.shows("[b]שלום\u200e:…漢")
        screen.burst("mHé qq")
        assert "[b]שלום\u200e: [red]:smile:" in await screen.shows("Say ▸ Hé qq")
        await room.start()
        race = await his.next_race()
        await screen.shows("back to your cards")
        screen.burst("dxx")
        screen.app.post_message(events.Paste("\n\x1b[2J"))
        screen.burst(["enter"])
        await screen.shows("A message cannot contain U+001B")
        screen.burst(["m"])
        await screen.shows("Say ▸ Hé qqdxx ?[2J")
        screen.burst(["ctrl+w", "home", "!", "enter", "d"])
        await screen.shows("Text is held until your game ends")
        await ada.until(lambda: room.race.board.stock == 95)
        screen.burst(["m", "tab", "enter"])
        await bob.until(lambda: his.chat.lines[-1].emote == "good_luck")
        await race.done()
        await bob.until(lambda: len(his.chat.lines) == 3)
        assert (his.chat.lines[1].text, room.race.playing) == ("!Hé qqdxx", True)

        screen.burst([*"xxm"])
        await ada.until(lambda: room.race.over)
        text = await screen.shows("Ada: !Hé qqdxx")
        assert (text.count("漢"), max(map(cell_len, text.splitlines()))) == (90, 80)
        screen.burst([*"/mute [B]שלום", "enter"])
        assert "漢" not in await screen.shows("is muted on this device")


async def test_a_host_with_no_seat_starts_casts_and_directs_the_overlay(server):
    cy, ada = await server.client("Cy"), await server.client("Ada")
    room = await cy.create("german", sit=False, seed=GERMAN_WIN.seed, countdown_s=0)
    async with screen_of(cy, room) as screen:
        screen.burst(["down", "x", *"m/caster cy", "enter", "escape"])
        text = await screen.shows("Cast by Cy")
        assert "0 of 2 seats · Hosted by Cy" in text
        assert room.overlay_link in text
        hers = await ada.join(room.code)
        screen.burst("s")
        await hers.next_race()
        await screen.shows("o to overlay")
        screen.burst("o")
        await screen.shows("The overlay shows Ada")
        screen.burst([*"m/overlay table", "enter", "escape", "q"])
        await ada.until(lambda: hers.state.overlay == Overlay("table"))
        await screen.shows("The first player becomes the host")


async def test_a_draft_goes_from_the_table_into_a_round_whose_result_can_be_reviewed(
    server, quick_deals
):
    olga, ada = await server.client("Olga"), await server.client("Ada")
    made, hers = await organise(olga, "rounds", ada, break_s=3600)
    await made.chat.say("Welcome")
    async with table_of(ada, hers) as screen:
        await screen.shows("Olga: Welcome")
        screen.burst("mthanks x")
        await screen.shows("Say ▸ thanks x")
        await made.start_round()
        await screen.shows("f home")
        screen.burst(["x", "enter"])
        await olga.until(lambda: made.chat.lines and made.chat.lines[-1].text == "thanks xx")
        screen.burst("xx")
        await screen.shows("v review")
        screen.burst("v")
        await screen.shows("review of Ada's game")
