"""The commands that verify, replay and analyse a finished race."""

import json
import re

import pytest

from tests.support.client_command import ALONE, output, run, script
from tests.support.lines import CHATEAU_WIN
from tests.support.sdk_races import begin, send_all

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.slow
async def test_verify_reads_a_link_an_id_a_pipe_and_a_file_alike(server, tmp_path):
    _, (race,) = await begin(CHATEAU_WIN, await server.client("Zoë"))
    link = f"http://{server.address}/api/races/{race.id}"
    assert "still running" in (await run(server, "verify", link)).err
    await send_all(race, CHATEAU_WIN.moves)
    body = (await server.get(f"/api/races/{race.id}"))[2]
    record, file = json.loads(body), tmp_path / "race.json"

    online = [await run(server, "verify", source) for source in (link, race.id)]
    await server.stop()
    file.write_text(json.dumps(record, indent=2), "utf-16", newline="\r\n")
    saved = await run(server, "verify", file, "--commitment", race.commitment.upper())

    assert (saved.status, saved.err) == (0, "")
    assert saved.out.startswith("The record holds: Chateau")
    assert [*online, await run(server, "verify", "-", typed=body)] == [saved] * 3
    other = await run(server, "verify", file, "--commitment", "0" * 64)
    assert (other.status, "not the one that you gave" in other.err) == (1, True)

    record["players"][0]["moves"][2][1] = "1-7"
    false = await run(server, "verify", "-", typed=json.dumps(record).encode())
    assert (false.status, false.out) == (1, "")
    assert false.err.startswith("The record does not hold. Player 'Zoë', move 3 ('1-7'): ")


@pytest.mark.slow
async def test_a_finished_race_can_be_replayed_analysed_and_raced_again(server):
    flags = ("chateau", "--seed", CHATEAU_WIN.seed, "--no-undo", "--limit", "5m", *ALONE)
    out = await output(server, "play", *flags, typed=script(CHATEAU_WIN.moves[:4]))
    link = re.search(r"Replay: (\S+)", out)[1]
    assert re.search(r"(?s)Ada: 9-7, 0/52.*Ada: 6-f, 1/52", await output(server, "replay", link))
    assert json.loads(await output(server, "analyse", link, "--json"))["finding"] == "winnable"
    again = ("--from-race", link, "--countdown", "0", "--name", "Bob")
    out = await output(server, "play", *again, typed=script(CHATEAU_WIN.moves))
    assert re.search(r"(?s)5:00 limit, undo off.*1  Bob +52/52.*2  Ada.*ghost", out)
    out = await output(server, "play", *again, "--undo", "--limit", "1m")
    assert re.search(r"(?s)1:00 limit, undo on.*1  Ada's ghost.*2  Bob", out)


async def test_a_record_tells_when_each_stopped_whose_game_it_is_and_what_is_void(still_server):
    server = still_server
    _, races = await begin(CHATEAU_WIN, await server.client("Ada"), await server.client("Bob"))
    await send_all(races[0], CHATEAU_WIN.moves[:4])
    for race in races:
        server.clock.advance(10)
        await race.done()
    assert "0:10.0 Ada: stopped\n 0:20.0 Bob: stopped" in await output(server, "replay", race.id)

    link = f"http://{server.address}/?from=chat#/analysis/{race.id}"
    assert (await output(server, "analyse", f"{link}/bob")).startswith("Bob: The game could")
    assert "give --player one of: Ada, Bob" in (await run(server, "analyse", link)).err

    record = json.loads((await server.get(f"/api/races/{race.id}"))[2])
    record["players"][0]["voided"], record["players"][1]["rank_after_void"] = True, 1
    for command in ("verify", "replay"):
        out = await output(server, command, "-", typed=json.dumps(record).encode())
        assert re.search(r" 1  Bob .*\nvoid  Ada .*\n.*struck out", out)
