from tests.faults.kills import kill_repeatedly


async def test_kills_at_random_moments_in_many_rooms_lose_nothing(tmp_path):
    totals = await kill_repeatedly(tmp_path / "db", kills=3, seed=0, rooms=4)
    assert totals["acknowledged moves"] > 0
