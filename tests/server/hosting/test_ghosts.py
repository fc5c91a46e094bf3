import pytest

from tests.support.lines import GERMAN_WIN
from tests.support.parties import (
    CARDS,
    GERMAN,
    code_of,
    column,
    heard,
    look,
    moves_to_reach,
    players,
    ready_up,
    record_of,
    restart,
)
from tests.support.wires import begin_race, play

pytestmark = pytest.mark.usefixtures("quick_deals")


async def finished_race(server, ada):
    """Ada reaches 9 after 5 s, and 10 after 12 s."""
    _, race = await begin_race(ada, **GERMAN)
    first = moves_to_reach(GERMAN_WIN, 9)
    server.clock.advance(5)
    await play(ada, race, first)
    server.clock.advance(7)
    await play(ada, race, moves_to_reach(GERMAN_WIN, 10)[len(first) :], len(first) + 1)
    await ada.ok("done", race=race)
    return race


async def test_a_record_is_raced_again_against_its_players_progress(still_server):
    ada, bob = await players(still_server, 2)
    earlier = await finished_race(still_server, ada)

    room, race = await begin_race(bob, from_race=earlier.upper(), deal=None)

    assert (await look(still_server, room))["known_deal"]
    ghosts = (await bob.event("ghosts", race=race))["ghosts"]
    assert column(ghosts, "name", "status", "curve") == [
        ("Ada", "done", [[0, 8], [5000, 9], [12_000, 10]])
    ]
    (bob,) = await restart(still_server, bob)
    assert (await bob.event("ghosts", race=race))["ghosts"] == ghosts
    await bob.ok("done", race=race)
    record = await record_of(still_server, race)
    assert (tuple(record["cards"]), record["rated"]) == (CARDS, False)
    assert column(record["players"], "name") == ["Bob"]


async def test_a_rematch_has_a_new_deal_and_no_ghosts(still_server):
    ada, bob = await players(still_server, 2)
    room, race = await begin_race(bob, from_race=await finished_race(still_server, ada), deal=None)
    await bob.ok("done", race=race)

    rematch = await ready_up(room, bob)

    assert await heard(bob, "ghosts") == []
    await bob.ok("done", race=rematch)
    record = await record_of(still_server, rematch)
    assert tuple(record["cards"]) != CARDS
    assert not record["known_deal"]


async def test_a_steered_deal_is_dealt_again_with_its_proof(still_server):
    ada = await still_server.wire("Ada")
    records, options = [], {"deal": "winnable"}
    for _ in range(2):
        _, race = await begin_race(ada, **options)
        await ada.ok("done", race=race)
        records.append(await record_of(still_server, race))
        options = {"deal": None, "from_race": race}
    first, second = column(records, "deal", "cards", "proof", "commitment")
    assert first == second


async def test_only_an_open_record_of_the_same_game_will_do(still_server):
    ada, bob = await players(still_server, 2)
    over = await finished_race(still_server, ada)
    _, running = await begin_race(ada)

    assert await code_of(bob, "create", game="german", from_race=running) == "forbidden"
    assert await code_of(bob, "create", game="german", from_race="nosuchrace") == "not_found"
    assert await code_of(bob, "create", game="chateau", from_race=over) == "bad_request"
    assert await code_of(bob, "create", game="german", from_race=over, seed="x") == "bad_request"
