"""The operator's commands, against a server that keeps running."""

import re

import pytest

from samedeal_protocol import SamedealError
from tests.support.contestants import beat, board_of, in_time, meet, play_daily
from tests.support.parties import code_of, column, open_room, players, record_of
from tests.support.server_command import operate

pytestmark = pytest.mark.usefixtures("quick_deals")


async def names_on(wire, **fields):
    return column((await board_of(wire, **fields))["rows"], "rank", "name")


@pytest.mark.slow
async def test_a_voided_daily_leaves_every_board_and_gives_no_second_attempt(still_server):
    ada, bob = await players(still_server, 2)
    race = (await play_daily(still_server, ada, 9)).race
    await play_daily(still_server, bob, 1)

    said = await operate(still_server, "void", f"http://{still_server.address}/replay/{race}")

    assert said == f"Voided 1 result of race {race}.\n"
    for period in ("day", "week", "month", "all"):
        assert await names_on(bob, period=period) == [(1, "Bob")]
    assert column((await ada.ok("history"))["races"], "voided") == [True]
    assert (await ada.ok("profile"))["games"] == []
    assert await code_of(ada, "daily", game="chateau") == "already_played"
    with pytest.raises(SamedealError, match="void already"):
        await operate(still_server, "void", race)


@pytest.mark.slow
async def test_voiding_a_rated_result_takes_both_changes_back(still_server):
    ada, bob = await players(still_server, 2)
    await beat(still_server, ada, bob)
    before = (await board_of(ada, period="ratings"))["rows"]
    race = (await beat(still_server, bob, ada))["race"]

    await operate(still_server, "void", race, "--player", "bob")
    await operate(still_server, "void", race)

    assert (await board_of(ada, period="ratings"))["rows"] == before


async def test_a_new_name_reaches_rooms_boards_and_records(still_server):
    ada, bob = await players(still_server, 2)
    race = (await beat(still_server, ada, bob))["race"]
    room = await open_room(ada, bob)

    await operate(still_server, "rename", "ADA", "Player 7")

    event = await in_time(still_server, bob, "room", room=room)
    assert column(event["players"], "name") == ["Player 7", "Bob"]
    assert await names_on(bob, period="ratings") == [(1, "Player 7"), (2, "Bob")]
    assert column((await record_of(still_server, race))["players"], "name") == ["Player 7", "Bob"]
    assert (await ada.hello("Ada", ada.token))["player"]["name"] == "Player 7"


async def test_a_ban_ends_a_race_unrated_and_an_unban_restores_the_boards(still_server):
    ada, bob = await players(still_server, 2)
    await play_daily(still_server, ada, 9)
    await play_daily(still_server, bob, 1)
    match = await meet(still_server, ada, bob)

    await operate(still_server, "ban", ada.id)

    assert "banned" in (await in_time(still_server, ada, "signed_out"))["message"]
    assert await code_of(ada, "hello", token=ada.token) == "forbidden"
    await bob.ok("done", race=match.race)
    assert "ratings" not in await bob.event("result", race=match.race)
    assert await names_on(bob) == [(1, "Bob")]

    await operate(still_server, "unban", "Ada")

    await ada.hello(token=ada.token)
    assert await names_on(bob) == [(1, "Ada"), (2, "Bob")]


async def test_the_operator_lets_a_player_back_in_once(server):
    ada = await server.wire("Ada")
    code = re.search(r"sign-in (\S+)", await operate(server, "recover", "Ada"))[1]

    assert (await (await server.wire()).ok("hello", code=code))["player"]["id"] == ada.id
    assert await code_of(await server.wire(), "hello", code=code) == "unauthorized"
    assert code not in await operate(server, "log")


@pytest.mark.slow
async def test_each_action_is_logged_and_a_refused_one_is_not(still_server):
    ada, _ = await players(still_server, 2)
    refused = {
        ("ban", "Nobody"): "There is no player",
        ("ban", "House Easy"): "is a house bot",
        ("rename", "Ada", "BOB"): "is taken",
        ("rename", "Ada", "a\x1b[2J"): "cannot contain",
        ("void", "nosuchrace"): "no finished race",
    }
    for args, words in refused.items():
        with pytest.raises(SamedealError, match=words):
            await operate(still_server, *args)
    assert await operate(still_server, "log") == "Nothing has been done.\n"

    await operate(still_server, "ban", "Ada", "--reason", "used a solver")
    await operate(still_server, "unban", "Ada")

    lines = [line.split(" ", 1)[1] for line in (await operate(still_server, "log")).splitlines()]
    assert lines == [f"ban player {ada.id}: used a solver", f"unban player {ada.id}"]
