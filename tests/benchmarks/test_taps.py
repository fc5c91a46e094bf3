"""The benchmark still runs, on the first moves of a line. Nothing here judges a time."""

from math import isfinite

import pytest
from msgspec.structs import replace

from samedeal_protocol import GAMES
from tests.benchmarks import taps


@pytest.mark.slow
async def test_every_touch_is_checked_and_every_move_is_timed():
    game = GAMES["german"]
    (deal,) = taps.deals_of(game, 1)
    async with taps.new_bench() as bench:
        tapper, delays = await bench.play(game, replace(deal, proof=deal.proof[:8]))
    assert tapper.moved == 8 - deal.proof[:8].count("draw")
    assert 0 < len(delays) <= 8
    assert all(map(isfinite, delays))  # Each move was in the first frame after its tap.
