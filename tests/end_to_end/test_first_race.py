import json

import pytest

from tests.support.lines import CHATEAU_WIN, GERMAN_WIN
from tests.support.wires import begin_race, play


@pytest.mark.parametrize("codec", ["msgpack", "json", None])
@pytest.mark.parametrize("line", [CHATEAU_WIN, GERMAN_WIN], ids=lambda line: line.game)
async def test_a_race_runs_to_its_record(server_process, line, codec):
    ada = await server_process.wire("Ada", codec=codec)
    bob = await server_process.wire("Bob", codec=codec)
    _, race = await begin_race(ada, bob, game=line.game, seed=line.seed)

    assert (await play(ada, race, line.moves))[-1]["status"] == "won"
    await bob.ok("done", race=race)

    result = await bob.event("result")
    rows = [(row["name"], row["rank"], row["status"]) for row in result["standings"]]
    assert rows == [("Ada", 1, "won"), ("Bob", 2, "done")]
    status, _, body = await server_process.get(f"/api/races/{race}")
    assert status == 200
    assert [move for _, move in json.loads(body)["players"][0]["moves"]] == line.moves
