import pytest

from tests.support.contestants import finish
from tests.support.parties import code_of, column, heard, only, players, restart, snapshot
from tests.support.tournaments import begin_alone, organise, play_alone, view_of

pytestmark = pytest.mark.usefixtures("quick_deals")


async def test_no_path_gives_a_deal_that_others_can_still_play(still_server):
    ada, eve = await players(still_server, 2)
    code = await organise(ada, "anytime", ada, deals=1, open_s=3600)
    sitting = await begin_alone(ada, code)
    await eve.ok("watch", room=sitting.room)
    await finish(ada, sitting, 3)
    race = sitting.race

    for type, fields in [
        ("record", {"race": race}),
        ("analyse", {"race": race}),
        ("create", {"game": "chateau", "from_race": race}),
    ]:
        refusal = await ada.refused(type, **fields)
        assert refusal["code"] == "forbidden"
        assert "closes at 2026-03-01T13:00:00Z" in refusal["message"]
    assert (await still_server.get(f"/api/races/{race}"))[0] == 403
    assert column((await ada.ok("history"))["races"], "tournament", "sealed") == [(code, True)]
    ada, eve = await restart(still_server, ada, earlier := eve)
    told = [*earlier.log, *await snapshot(still_server, sitting.room)]
    assert not only(told, "board") + only(told, "moved")
    assert [set(result) & {"seed", "cards"} for result in only(told, "result")][-1] == set()

    still_server.clock.advance(3600)
    assert tuple((await eve.ok("record", race=race))["record"]["cards"]) == sitting.cards
    assert column((await ada.ok("history"))["races"], "sealed") == [False]


@pytest.mark.parametrize(
    ("open_s", "seats", "shown"), [(0, 9, True), (60, 9, False), (60, 2, True)]
)
async def test_spectators_see_cards_only_if_the_room_holds_everybody(
    still_server, open_s, seats, shown
):
    ada, bob = await players(still_server, 2)
    code = await organise(ada, "rounds", ada, bob, open_s=open_s, seats=seats)
    await ada.ok("start_round", tournament=code)
    (room,) = (await view_of(ada, code))["deals"][0]["rooms"]

    told = await snapshot(still_server, room)

    assert (bool(only(told, "board")), bool(only(told, "progress"))) == (shown, True)


async def test_a_blind_result_is_its_players_alone_until_the_deal_is_unsealed(still_server):
    ada, bob, eve = await players(still_server, 3)
    code = await organise(ada, "anytime", ada, bob, deals=1, seats=2, blind=True)
    await play_alone(ada, code, 2)
    sitting = await begin_alone(bob, code)

    async def public_traces():
        rows = (await view_of(eve, code, around="Ada"))["rows"]
        history, profile = [await eve.ok(type, player="Ada") for type in ("history", "profile")]
        csv = (await still_server.get(f"/api/tournaments/{code}.csv"))[2]
        scores = sum(column(rows, "score"))
        return scores, len(history["races"]), len(profile["games"]), csv.count(b"done")

    assert await public_traces() == (0, 0, 0, 0)
    assert await code_of(eve, "watch", room=sitting.room) == "forbidden"
    assert not await heard(bob, "ghosts")
    assert (await view_of(bob, code, around="Ada"))["mine"]["results"] == [None]
    assert (await view_of(ada, code))["mine"]["results"][0]["score"] == 2
    assert len((await ada.ok("history"))["races"]) == 1
    await finish(bob, sitting, 1)
    assert await public_traces() == (3, 1, 1, 2)
