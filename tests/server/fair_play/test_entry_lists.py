import pytest

from tests.support.contestants import DAY_S, play_daily
from tests.support.parties import code_of, column, players
from tests.support.server_command import operate
from tests.support.tournaments import organise, view_of

pytestmark = pytest.mark.usefixtures("quick_deals")


async def why_not(wire, code):
    """The page, the list and the request all agree."""
    why = (await view_of(wire, code))["you"]["cannot_enter"]
    (listed,) = (await wire.ok("tournaments"))["tournaments"]
    assert listed["can_enter"] == (why is None)
    assert (await wire.ask("enter", tournament=code)).get("message") == why
    return why


@pytest.mark.across_nodes
async def test_a_stranger_cannot_take_a_seat_in_a_match_of_named_sides(still_server):
    ada, bob, cy, di = await players(still_server, 4)
    code = await organise(ada, "anytime", ada, seats=2, deals=1, entry_list=[ada.id, "BOB"])
    assert "not on the entry list" in await why_not(cy, code)
    assert await code_of(ada, "admit", tournament=code, player="Cy") == "room_full"
    assert await code_of(ada, "enter_bot", tournament=code) == "room_full"
    await operate(still_server, "rename", "Bob", "Robert")
    assert await why_not(bob, code) is None
    assert (await view_of(bob, code))["entry_list"] is None

    too_long = {"tournament": code, "entry_list": "ada, cy, di"}
    assert await code_of(ada, "edit_tournament", **too_long) == "bad_request"
    assert await code_of(di, "edit_tournament", tournament=code, entry_list=["Di"]) == "forbidden"
    await ada.ok("edit_tournament", tournament=code, entry_list="ada, cy")
    view = await view_of(ada, code)
    assert column(view["entry_list"], "name") == ["Ada", "Cy"]
    assert view["log"][-1]["message"].endswith("to 2 players, which withdrew 1 entrant")
    assert (bool(await why_not(bob, code)), await why_not(cy, code)) == (True, None)


async def test_a_list_is_read_as_it_is_pasted(still_server):
    ada, _, _ = await players(still_server, 3)
    for name in ("Smith, Jo", "Zoë", "Mr. T."):
        await still_server.wire(name)
    code = await organise(ada, "rounds")
    for pasted in (
        "ada,bob, smith, jo ,ZOË;Mr. T.,",
        '\ufeffAda\r\nBOB\t\r\n\r\n"Smith, Jo"\r\nZoe\u0308\u00a0\r\nmr. t.\r\nada\r\n',
        ["1. @Ada", "2) Bob", "- Smith, Jo", "• zoë, and Mr. T.."],
    ):
        await ada.ok("edit_tournament", tournament=code, entry_list=pasted)
        listed = column((await view_of(ada, code))["entry_list"], "name")
        assert listed == ["Ada", "Bob", "Smith, Jo", "Zoë", "Mr. T."]
        await ada.ok("edit_tournament", tournament=code, entry_list=[])
    assert (await view_of(ada, code))["entry_list"] is None
    refusal = await ada.refused("edit_tournament", tournament=code, entry_list="Ada, Al\nBob\nKim")
    assert "found for 'Al', 'Kim':" in refusal["message"].replace('"', "'")
    assert await code_of(ada, "edit_tournament", tournament=code, entry_list="a," * 1001) == (
        "bad_request"
    )


async def test_conditions_say_what_is_missing_and_an_official_can_waive_them(still_server):
    ada, bob, cy = await players(still_server, 3)
    code = await organise(ada, "rounds", min_days=1, min_races=1)
    assert await why_not(bob, code) == (
        "Club night needs an account that is 1 day old (yours is 0 days old) "
        "and 1 finished ranked game (you have 0)"
    )
    await ada.ok("admit", tournament=code, player="cy")
    assert await why_not(cy, code) is None
    still_server.clock.advance(DAY_S)
    assert await why_not(bob, code) == "Club night needs 1 finished ranked game (you have 0)"
    await play_daily(still_server, bob, 1)
    assert await why_not(bob, code) is None


async def test_a_condition_that_is_raised_during_an_entry_is_judged_on_a_full_count(
    still_server, monkeypatch
):
    ada, bob = await players(still_server, 2)
    await play_daily(still_server, bob, 1)
    code, store = await organise(ada, "rounds"), still_server.store.tournaments
    count = store.career

    async def count_during_an_edit(*details):
        await ada.ok("edit_tournament", tournament=code, min_races=1)
        return await count(*details)

    monkeypatch.setattr(store, "career", count_during_an_edit)
    await bob.ok("enter", tournament=code)
    assert (await view_of(bob, code))["you"]["status"] == "entered"


async def test_each_week_of_a_schedule_has_its_list_and_conditions(still_server):
    ada, bob, cy = await players(still_server, 3)
    club = await ada.ok("create_club", name="Chess Club")
    for wire in (bob, cy):
        await wire.ok("join_club", invite=club["invite"])
    week = {"weekday": "friday", "time": "19:00", "zone": "UTC", "club": club["club"]}
    options = {"name": "Night", "game": "chateau", "format": "rounds", "min_days": 1}
    await ada.ok("schedule", **week, **options, entry_list=["bob"])
    (night,) = (await bob.ok("club", club=club["club"]))["tournaments"]
    assert not night["can_enter"]
    still_server.clock.advance(DAY_S)
    for wire, can_enter in ((bob, True), (cy, False)):
        assert (await wire.ok("club", club=club["club"]))["tournaments"][0][
            "can_enter"
        ] is can_enter
    assert column((await view_of(ada, night["tournament"]))["entry_list"], "name") == ["Bob"]
