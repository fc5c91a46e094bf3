"""`samedeal bench`, and the figures in its table."""

import re
import shutil

import pytest

from samedeal_client.terminal.text.bench_table import mean_interval, share_interval
from tests.support.client_command import output, run

STRATEGIES = """
import random, time
def wander(board):
    return random.choice(board.legal()) if random.random() < 0.98 else None
def raises(board):
    board.play("1-1")
def illegal(board):
    return [board.legal()[0], "draw"]
def number(board):
    return 7
def circles(board):
    return [board.legal()[0], "undo"]
def sleeps(board):
    time.sleep(1.5)
"""


def test_the_intervals_match_printed_tables():
    # Student's t for 4 degrees of freedom is 2.776, and these have a standard error of 0.7071.
    assert mean_interval([1, 2, 3, 4, 5], 0, 52) == pytest.approx((3, 1.037, 4.963), abs=0.006)
    assert mean_interval([52, 52, 52, 52, 0], 0, 52)[2] == 52
    assert share_interval(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=0.0001)
    assert share_interval(0, 20) == pytest.approx((0, 0, 0.1611), abs=0.0001)


@pytest.mark.slow
async def test_a_bench_repeats_itself_offline_and_names_a_strategys_fault(server, tmp_path):
    await server.stop()
    (file := tmp_path / "random.py").write_text(STRATEGIES)
    flags = ("chateau", "--deals", "5", "--grade", "easy")
    first = await output(server, "bench", f"{file}:wander", *flags)
    own, hard, lead = re.search(
        r"(?s)wander .*?\) +([\d.]+) .*House Hard .*?\) +([\d.]+) .*?\) +(\S+)", first
    ).groups()
    assert (float(hard), float(lead)) == (52, pytest.approx(float(own) - 52))
    shutil.move(next(tmp_path.glob("home/bench/*/*/4.json")), tmp_path)  # It is made again.
    assert await output(server, "bench", f"{file}:wander", *flags) == first
    assert (tmp_path / "4.json").read_text() == next(tmp_path.glob("home/**/4.json")).read_text()

    faults = {
        "raises": r"deal 1, at move 1, .* raised IllegalMove: .*, in line 6 of random\.py",
        "illegal": "deal 1, at move 2, .* played 'draw'. Chateau has no stock",
        "number": "deal 1, .* 7 is not a move",
        "circles": "deal 1, at move 10001, .* had not ended",
        "sleeps": "deal 1, .* still playing after 1 s",
        "missing": "has no function missing",
    }
    for name, fault in faults.items():
        limit = "1" if name == "sleeps" else "60"
        ran = await run(server, "bench", f"{file}:{name}", *flags, "--limit", limit)
        assert (ran.status, ran.out, bool(re.search(fault, ran.err))) == (1, "", True), ran.err
    assert "No module named" in (await run(server, "bench", "no_such_bot:play")).err
    assert "FILE.py:NAME" in (await run(server, "bench", file)).err
