"""The benchmark still runs, at a tiny size. Nothing here judges a time."""

from tests.benchmarks import big_data, idle_pages


async def test_open_pages_are_told_of_races_and_never_refused(tmp_path):
    site = big_data.build(tmp_path / "db", big_data.TINY)
    _, missed = await idle_pages.measure(tmp_path / "db", site, homes=5, viewers=2, seconds=3)
    assert missed == []
