"""The benchmarks still run, at a tiny size. Nothing here judges a time."""

import asyncio
import re
import subprocess
import sys

from tests.benchmarks import page_load
from tests.support.boards import ROOT
from tests.support.servers import BIN


def run(benchmark, arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{benchmark}", *arguments.split()]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_load_generator_plays_and_reports():
    rows = {"steady": 2, "saturated": 2, "startup": 1}
    tiny = "--runs 1 --seconds 1 --scale 0.004 --only samedeal --only floor"
    _, *tables = run("speed", f"{' '.join(rows)} {tiny}").split("\n\n")
    row = re.compile(r"^  (samedeal|floor) +[\d,.]+ ", re.M)
    assert {table.split()[0]: len(row.findall(table)) for table in tables} == rows


def test_leaderboards_are_filled_and_read():
    assert "around the last, median" in run("leaderboards", "--rows 300 --queries 4")


def test_a_new_server_races_and_its_file_is_measured():
    report = run("first_start", "--game chateau --starts 1 --races 1")
    assert report.count("bytes a player") == 2


def test_a_tournament_is_played_and_read():
    assert "A view takes" in run("tournament", "--entrants 4 --deals 2")


def test_a_visit_keeps_to_its_requests_and_bytes():
    runs = asyncio.run(page_load.measure(BIN / "samedeal-server", runs=1))
    for (kind, must), load in zip(page_load.MUST.items(), runs[0], strict=True):
        assert 0 < load.requests <= must.requests, kind
        assert 0 < load.kib <= must.kib, kind
