import asyncio
from collections import Counter

import pytest

from samedeal_protocol.messages.teaching import Hint
from samedeal_server.workers.worker import Worker
from tests.support.contestants import play_daily
from tests.support.parties import GERMAN, STOCK, code_of, column, players, record_of, restart
from tests.support.tournaments import organise, take_seat
from tests.support.wires import begin_race, play

pytestmark = pytest.mark.usefixtures("quick_deals")


async def practise(wire, game="chateau", **fields):
    room = (await wire.ok("create", game=game, practice=True, **fields))["room"]
    race = (await wire.event("room", room=room, phase="racing", practice=True))["race"]
    return room, await wire.event("board", race=race)


@pytest.mark.slow
@pytest.mark.across_nodes
async def test_hints_win_a_game_that_stays_practice_and_counts_for_nothing(still_server):
    ada = await still_server.wire("Ada")
    room, board = await practise(ada)
    race = board["race"]
    await play(ada, race, [(await ada.ok("hint", race=race))["move"]])
    (ada,) = await restart(still_server, ada)
    assert (await ada.event("room", room=room))["practice"]
    devices, seq = [ada, await still_server.wire(token=ada.token)], 2
    while move := (hint := await devices[seq % 2].ok("hint", race=race))["move"]:
        assert hint["reason"].endswith(".")
        await play(ada, race, [move], seq)
        seq += 1
    record = await record_of(still_server, race)
    assert (record["practice"], record["players"][0]["status"]) == (True, "won")
    assert ((await ada.ok("history"))["races"], (await ada.ok("profile"))["games"]) == ([], [])
    assert (await ada.ok("review", race=race))["moments"] == []
    assert (await ada.ok("rooms"))["total"] == 0


async def test_only_ones_own_practice_has_hints_and_only_an_open_record_a_review(still_server):
    ada, bob = await players(still_server, 2)
    _, running = await begin_race(ada)
    sealed = (await play_daily(still_server, ada, 1)).race
    others = (await practise(bob))[1]["race"]
    for race in (running, sealed, others):
        assert await code_of(ada, "hint", race=race) == "forbidden"
        assert await code_of(ada, "review", race=race) == "forbidden"
        assert (
            await code_of(ada, "create", game="chateau", practice=True, from_race=race)
            == "forbidden"
        )
    assert await code_of(ada, "create", game="chateau", practice=True, day="today") == "forbidden"


@pytest.mark.slow
async def test_a_reviewed_moment_is_tried_again_from_its_position(still_server):
    ada, bob = await players(still_server, 2)
    _, race = await begin_race(ada, **GERMAN)
    await play(ada, race, ["draw"] * 20)
    await ada.ok("done", race=race)
    moment = (await bob.ok("review", race=race, player="ada"))["moments"][0]
    number, again = moment["move_number"], {"game": "german", "from_race": race, "player": "Ada"}
    _, board = await practise(bob, **again, from_move=number)
    assert (board["seq"], board["waste"]) == (number - 1, list(STOCK[: number - 1]))
    (bob,) = await restart(still_server, bob)
    await play(bob, board["race"], [moment["better"]], number)
    for wrong, advice in [
        ({"practice": True, "from_move": 22}, "moves 1 to 21"),
        ({"from_move": 2}, "need `practice`"),
        ({"practice": True, "bots": ["easy"]}, "played alone"),
    ]:
        assert advice in (await bob.refused("create", **again, **wrong))["message"]


async def test_practice_keeps_nobody_from_a_round(still_server):
    ada, bob = await players(still_server, 2)
    await ada.ok("quick", game="german")
    _, board = await practise(ada)
    assert column((await ada.ok("rooms"))["searching"], "name") == ["Ada"]
    code = await organise(bob, "rounds", ada, deals=1, open_s=60)
    await bob.ok("start_round", tournament=code)
    await take_seat(still_server, ada, code, 1)
    assert (await ada.ok("board", race=board["race"]))["status"] == "playing"


@pytest.mark.slow
async def test_a_hundred_hints_at_once_each_get_an_answer_while_races_go_on(
    still_server, monkeypatch
):
    wires = [await still_server.wire(f"P{number}") for number in range(100)]
    races = [(await practise(wire, **GERMAN))[1]["race"] for wire in wires]
    racer = await still_server.wire("Racer")
    _, race = await begin_race(racer)
    free = asyncio.Event()

    async def think(*_):
        await free.wait()
        return Hint("1-f", "It is free.")

    monkeypatch.setattr(Worker, "run", think)
    ids = [await wire.send("hint", race=own) for wire, own in zip(wires, races, strict=True)]
    await play(racer, race, ["draw"])
    for wire in wires:
        await wire.ok("ping")
    free.set()
    replies = [await wire.reply(id) for wire, id in zip(wires, ids, strict=True)]
    assert Counter(reply.get("code") for reply in replies) == {None: 100}
