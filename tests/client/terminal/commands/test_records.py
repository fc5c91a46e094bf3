"""The commands that verify, replay and analyse a finished race."""

import json
import re

import pytest

from tests.support.client_command import (
    ALONE,
    output,
    run,
    script,
)
from tests.support.lines import CHATEAU_WIN
from tests.support.sdk_races import begin, send_all

pytestmark = pytest.mark.usefixtures("quick_deals")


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


async def test_a_finished_race_can_be_replayed_analysed_and_raced_again(server):
    flags = ("chateau", "--seed", CHATEAU_WIN.seed, *ALONE)
    out = await output(server, "play", *flags, typed=script(CHATEAU_WIN.moves[:4]))
    link = re.search(r"Replay: (\S+)", out)[1]
    assert re.search(r"(?s)Ada: 9-7, 0/52.*Ada: 6-f, 1/52", await output(server, "replay", link))
    assert json.loads(await output(server, "analyse", link, "--json"))["finding"] == "winnable"
    again = ("--from-race", link, "--countdown", "0", "--name", "Bob")
    out = await output(server, "play", *again, typed=script(CHATEAU_WIN.moves))
    assert re.search(r"(?s)Bob +52/52.*Ada.*ghost", out)
