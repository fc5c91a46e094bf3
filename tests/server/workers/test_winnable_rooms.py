import pytest

from samedeal_protocol import GAMES, read_record, shuffle, verify
from samedeal_server.solvers.grades import grade_of
from tests.support.parties import code_of
from tests.support.wires import begin_race, play


async def record_of_a_room(server, ada, game, **options):
    _, race = await begin_race(ada, game=game, deal=None, **options)
    await ada.ok("done", race=race)
    return read_record((await server.get(f"/api/races/{race}"))[2])


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
async def test_the_default_deal_is_won_by_its_proof(still_server, name):
    ada, game = await still_server.wire("Ada"), GAMES[name]

    record = await record_of_a_room(still_server, ada, name)

    verify(record)
    assert (record.deal, record.grade, len(record.seed)) == ("winnable", "medium", 64)
    assert (record.cards == shuffle(game, record.seed)) == (not game.stock)
    _, race = await begin_race(ada, game=name, deal=None, from_race=record.race)
    assert (await play(ada, race, record.proof))[-1]["status"] == "won"


@pytest.mark.slow
async def test_a_room_gets_the_grade_that_it_asks_for(still_server):
    ada = await still_server.wire("Ada")
    for grade in ("easy", "medium", "hard"):
        record = await record_of_a_room(still_server, ada, "chateau", grade=grade)
        assert record.grade == grade_of(GAMES["chateau"], record.cards) == grade


@pytest.mark.parametrize(
    "options",
    [
        {"grade": "easy", "deal": "shuffled"},
        {"grade": "easy", "seed": "x"},
        {"grade": "brutal"},
        {"deal": "winnable", "seed": "x"},
    ],
)
async def test_options_that_contradict_each_other_are_refused(still_server, options):
    ada = await still_server.wire("Ada")
    assert await code_of(ada, "create", game="chateau", **options) == "bad_request"
