"""Input that was meant for something else does nothing in a room that cannot be undone."""

import pytest
from playwright.async_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.contestants import in_time
from tests.support.lines import CHATEAU_WIN, DEAD_END, GERMAN_WIN
from tests.support.parties import open_room, players
from tests.support.tournaments import organise
from tests.support.visitor import IN_BROWSER, PHONE, next_move, returning, seated
from tests.support.wires import begin_race, play

pytestmark = IN_BROWSER


async def in_a_lobby(visit, server, *, countdown_s=0, **options):
    ada, bob = await players(server, 2)
    room = await open_room(bob, ada, game="german", seed=GERMAN_WIN.seed, countdown_s=countdown_s)
    return await visit(server, f"r/{room}", saved=returning(ada), **options), ada, bob, room


@pytest.mark.parametrize("options", [{}, {"screen": PHONE}], ids=["desktop", "phone"])
async def test_a_sentence_goes_on_in_the_chat_through_a_countdown_and_a_deal(
    visit, still_server, options
):
    visitor, ada, bob, room = await in_a_lobby(visit, still_server, countdown_s=3, **options)
    keyboard = visitor.page.keyboard
    await visitor.page.get_by_label("Your message").press_sequentially("good ")
    await bob.ok("start", room=room)
    await expect(visitor.page.locator(".countdown")).to_be_visible()
    await keyboard.type("draws, ")
    await assert_accessible(visitor.page)
    await visitor.skip_countdown(still_server)
    await keyboard.type("dear friend\n")

    await ada.event("said", text="good draws, dear friend")
    await expect(visitor.page.get_by_role("log")).to_contain_text("good draws, dear friend")
    await keyboard.press("Escape")
    await keyboard.type("41")
    assert await next_move(ada) == "4-1"


async def test_an_empty_chat_box_gives_the_keys_to_the_race(visit, server):
    visitor, ada, bob, room = await in_a_lobby(visit, server)
    await visitor.page.get_by_label("Your message").press_sequentially("Hello\n")
    await expect(visitor.page.get_by_label("Your message")).to_have_value("")
    await bob.ok("start", room=room)
    await visitor.dealt()
    await visitor.page.keyboard.press("d")
    assert await next_move(ada) == "draw"


async def test_a_sentence_that_a_round_takes_the_box_from_makes_no_move(visit, still_server):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds", ada, bob, game="german")
    visitor = await visit(still_server, f"t/{code}", saved=returning(bob))
    await visitor.page.get_by_label("Your message").press_sequentially("good ")
    await ada.ok("start_round", tournament=code)
    race = (await in_time(still_server, bob, "board"))["race"]
    await visitor.dealt()

    await visitor.page.keyboard.type("draws, dear friend")
    await visitor.sees("Press Esc to play with the keys")
    await visitor.page.keyboard.press("Escape")
    await visitor.page.keyboard.press("d")
    await visitor.top_of("w", r"\w+ of ")
    assert (await bob.ok("board", race=race))["seq"] == 1


async def test_a_double_click_on_remove_removes_one_player(visit, still_server):
    ada, bob, cy = await players(still_server, 3)
    room = await open_room(ada, bob, cy, seats=4)
    visitor = await visit(still_server, f"r/{room}", saved=returning(ada))
    await visitor.control("Remove Bob").click()
    await expect(visitor.control("Let Bob back in")).to_be_visible()
    await visitor.page.mouse.down(click_count=2)
    await visitor.page.mouse.up(click_count=2)

    await visitor.click("I’m ready")
    await expect(visitor.control("Not ready")).to_be_visible()
    await expect(visitor.control("Remove Cy")).to_be_visible()
    await assert_accessible(visitor.page)


async def test_an_arrow_key_adds_no_bot(visit, still_server):
    ada = await still_server.wire("Ada")
    room = await open_room(ada, seats=4)
    visitor = await visit(still_server, f"r/{room}", saved=returning(ada))
    await visitor.control("Add a bot…").press("ArrowDown")
    await visitor.control("Add a bot…").press("Enter")
    await assert_accessible(visitor.page)
    await visitor.confirm("A bot, hard")
    await expect(visitor.page.locator(".lobby .lines bdi")).to_have_text(["Ada", "House Hard"])


async def test_the_second_click_of_a_winning_move_starts_no_rematch(visit, still_server):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(ada, bob, game="chateau", seed=CHATEAU_WIN.seed)
    await bob.ok("done", race=race)
    await play(ada, race, CHATEAU_WIN.moves[:-1])
    visitor = await visit(still_server, f"r/{room}", saved=returning(ada))
    await visitor.dealt()
    # A slow machine may take longer over the result than a finger does over its second tap.
    await visitor.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {value: 0})")
    await visitor.place(CHATEAU_WIN.moves[-1].split("-")[0]).click()
    await visitor.click("Rematch")

    await visitor.page.keyboard.press("Escape")
    await bob.ok("ready", room=room)
    await expect(visitor.page.locator(".result .waiting")).to_have_text("Ready for a rematch: Bob")
    await assert_accessible(visitor.page)


async def test_stop_asks_first_in_a_position_that_can_be_undone(visit, server):
    visitor, ada, race = await seated(visit, server, DEAD_END)
    await play(ada, race, DEAD_END.moves)
    await visitor.sees("Undo, or stop here")
    await visitor.click("Stop")
    await visitor.confirm("Cancel")
    await visitor.click("Undo")
    assert await next_move(ada) == "undo"
