"""The last release's `samedeal verify` accepts the records that this code writes."""

import json
import os
import subprocess

from tests.support.parties import GERMAN, record_of
from tests.support.rigs import earn_credit
from tests.support.servers import BIN
from tests.support.wires import begin_race


async def test_it_accepts_corrected_stamps_and_a_hurried_bot(still_server, released_path, tmp_path):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada, **GERMAN, seats=2, bots=["easy"], limit_s=20)
    await earn_credit(still_server, ada, race, round_trip_ms=200, draws=3)
    await ada.ok("done", race=race)
    await ada.event("result")
    record = await record_of(still_server, race)
    seats = {seat["name"]: seat for seat in record["players"]}
    assert (seats["Ada"]["credit_ms"], seats["House Easy"]["status"]) == (600, "timeout")

    def verdict():
        (file := tmp_path / "record.json").write_text(json.dumps(record))
        environment = {**os.environ, "PYTHONPATH": released_path}
        return subprocess.run([BIN / "samedeal", "verify", file], env=environment).returncode

    assert verdict() == 0
    seats["Ada"]["score"] += 1
    assert verdict() != 0
