import pytest

from tests.support.contestants import beat, board_of, play_daily
from tests.support.parties import body, code_of, column, open_room, players
from tests.support.server_command import operate
from tests.support.tournaments import organise, play_alone

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.fixture
async def moderator(still_server):
    wire = await still_server.wire("Mo")
    await operate(still_server, "moderator", "Mo")
    assert (await wire.hello(token=wire.token))["moderator"]
    return wire


async def undo_latest(moderator):
    latest = (await moderator.ok("moderation"))["log"][0]
    await moderator.ok("undo_action", action=latest["action"])
    assert await code_of(moderator, "undo_action", action=latest["action"]) == "forbidden"


@pytest.mark.across_nodes
async def test_a_reported_result_is_voided_and_then_restored_exactly(still_server, moderator):
    ada, bob = await players(still_server, 2)
    race = (await beat(still_server, ada, bob))["race"]
    before = [(await board_of(ada, period="ratings"))["rows"], body(await ada.ok("history"))]
    for reason in ("hm", "<b>a solver", "<b>a solver"):
        await bob.ok("report", player="ada", race=race, reason=reason)
    (case,) = (await moderator.ok("moderation"))["cases"]
    assert (case["result"]["race"], column(case["reports"], "by", "reason")) == (
        race,
        [("Bob", "hm"), ("Bob", "<b>a solver")],
    )
    assert "by Bob: <b>a solver" in await operate(still_server, "reports")
    await moderator.ok("void", race=race, player="Ada", reason="seen")
    assert (await moderator.ok("moderation"))["cases"] == []
    assert (await board_of(ada, period="ratings"))["rows"] != before[0]
    await undo_latest(moderator)
    assert [
        (await board_of(ada, period="ratings"))["rows"],
        body(await ada.ok("history")),
    ] == before
    assert f"void race {race}, player {ada.id} by Mo: seen" in await operate(still_server, "log")


async def test_a_rename_and_a_ban_are_undone(still_server, moderator):
    ada, bob = await players(still_server, 2)
    await bob.ok("report", player="Ada")
    await moderator.ok("rename", player="Ada", name="Player 7")
    assert (await ada.event("account"))["name"] == "Player 7"
    assert (await moderator.ok("moderation"))["cases"] == []
    await undo_latest(moderator)
    await moderator.ok("ban", player="Ada")
    assert await code_of(await still_server.wire(), "hello", token=ada.token) == "forbidden"
    await undo_latest(moderator)
    assert (await (await still_server.wire()).hello(token=ada.token))["player"]["name"] == "Ada"


async def test_a_flagged_result_waits_until_it_is_dismissed(still_server, moderator):
    ada = await still_server.wire("Ada")
    race = (await play_daily(still_server, ada, 52, seconds=1)).race
    (case,) = (await moderator.ok("moderation"))["cases"]
    assert (case["name"], case["result"]["flagged"]) == ("Ada", True)
    assert await code_of(moderator, "record", race=race) == "forbidden"
    await moderator.ok("dismiss", player="Ada", race=race)
    assert (await moderator.ok("moderation"))["cases"] == []


async def test_a_moderator_is_no_judge_of_their_own_case(still_server, moderator):
    await operate(still_server, "rename", "Mo", "Player 7")
    action = (await moderator.ok("moderation"))["log"][0]["action"]
    assert await code_of(moderator, "undo_action", action=action) == "forbidden"
    race = (await play_daily(still_server, moderator, 52, seconds=1)).race
    await (await still_server.wire("Ada")).ok("report", player=moderator.id, reason="Rude")
    assert (await moderator.ok("moderation"))["cases"] == []
    assert await code_of(moderator, "rename", player=moderator.id, name="Mo") == "forbidden"
    assert await code_of(moderator, "void", race=race) == "forbidden"
    assert await code_of(moderator, "dismiss", player=moderator.id) == "forbidden"
    assert "by Ada: Rude" in await operate(still_server, "reports")
    assert await code_of(moderator, "ban", player=moderator.id) == "forbidden"
    await operate(still_server, "moderator", moderator.id, "--remove")
    assert await code_of(moderator, "moderation") == "forbidden"


async def test_quoted_chat_outlives_another_report_and_a_rename_but_not_its_writer(
    still_server, moderator
):
    ada, bob = await players(still_server, 2)
    room = await open_room(ada, bob)
    await ada.ok("say", room=room, text="Rude words")
    await bob.ok("report", player="Ada", room=room)
    await bob.ok("report", player="Ada", reason="The name")
    await moderator.ok("rename", player="Ada", name="Player 7")
    await bob.ok("delete_account", name="Bob")
    (case,) = (await moderator.ok("moderation"))["cases"]
    assert column(case["reports"], "by", "said") == [("Deleted player", ["Rude words"])]
    await ada.ok("delete_account", name="Player 7")
    assert await still_server.store.db.read("SELECT said FROM reports") == []


async def test_a_reported_line_spoils_no_deal_for_a_moderator_who_plays(still_server, moderator):
    ada, bob = await players(still_server, 2)
    code = await organise(bob, "anytime", ada, moderator, deals=1)
    await play_alone(ada, code, 1)
    await ada.ok("say", tournament=code, text="Dig for the ace of clubs")
    await bob.ok("report", player="Ada", tournament=code)
    assert (await moderator.ok("moderation"))["cases"] == []
    assert "ace of clubs" in await operate(still_server, "reports")
    await bob.ok("close_tournament", tournament=code)
    assert column((await moderator.ok("moderation"))["cases"], "name") == ["Ada"]


@pytest.mark.parametrize("name", ["Deleted player", "BANNED-PLAYER"])
async def test_nobody_can_take_a_name_that_stands_for_a_closed_account(still_server, name):
    assert await code_of(await still_server.wire(), "hello", name=name) == "name_taken"
