from dataclasses import replace

import pytest

from tests.support.clubs import found_club, hold_evening, season_of
from tests.support.contestants import DAY_S
from tests.support.parties import code_of, players, restart

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.across_nodes
async def test_the_best_few_count_and_a_new_season_leaves_the_first_as_it_was(still_server):
    ada, bob, cy = await players(still_server, 3)
    club, _ = await found_club(ada, bob, cy)
    await hold_evening(still_server, club, {ada: 3, bob: 2, cy: 1})
    await hold_evening(still_server, club, {ada: 1, bob: 2, cy: 2})
    await hold_evening(still_server, club, {ada: 1, cy: 2})
    assert await season_of(cy, club) == [("Bob", 1, 145, 2), ("Ada", 2, 120, 2), ("Cy", 3, 95, 2)]
    await ada.ok("edit_club", club=club, best=1)
    first = await season_of(cy, club)
    assert first == [("Ada", 1, 110, 2), ("Bob", 2, 85, 2), ("Cy", 2, 85, 2)]
    for _ in range(2):
        await ada.ok("new_season", club=club, season=2)
    await ada.ok("edit_club", club=club, best=0)
    await hold_evening(still_server, club, {ada: 1, bob: 2, cy: 3})
    await ada.ok("remove_member", club=club, player="Bob")
    assert await season_of(cy, club, season=1) == first
    assert await season_of(cy, club) == [("Cy", 1, 110, 1), ("Bob", 2, 60, 1), ("Ada", 3, 10, 1)]
    assert await code_of(cy, "club", club=club, season=3) == "not_found"


async def test_a_season_follows_a_disqualification_and_outlasts_pruning(still_server):
    ada, bob, cy, di = await players(still_server, 4)
    club, _ = await found_club(ada, bob, cy, di)
    code = await hold_evening(still_server, club, {ada: 3, bob: 2, cy: 2, di: 1})
    before = await season_of(ada, club)
    assert [points for _, _, points, _ in before] == [110, 60, 60, 10]
    await ada.ok("disqualify", tournament=code, player="Ada")
    assert await season_of(ada, club) == [("Bob", 1, 85, 1), ("Cy", 1, 85, 1), ("Di", 3, 10, 1)]
    await ada.ok("reinstate", tournament=code, player="Ada")
    race = (await ada.ok("history"))["races"][0]["race"]
    still_server.settings = replace(still_server.settings, keep_records_days=2)
    (ada,) = await restart(still_server, ada, outage_s=3 * DAY_S)
    while (await ada.ask("record", race=race))["type"] == "ok":
        still_server.clock.advance(60)
    assert await season_of(ada, club) == before
