import csv
import io

import pytest

from samedeal_server.base.limits import Limits
from samedeal_server.base.names import read_name
from samedeal_server.storage.moderation.moderation import Moderation
from tests.support.clocks import HandClock
from tests.support.parties import code_of, column, players, restart
from tests.support.tournaments import (
    organise,
    play_round,
    table_of,
    take_seat,
    view_of,
)
from tests.support.wires import play

pytestmark = pytest.mark.usefixtures("quick_deals")


async def finished(server):
    """Ada has beaten Bob, who has beaten Cy. Returns the code, the race and Di, the organiser."""
    ada, bob, cy, di = await players(server, 4)
    code = await organise(di, "rounds", ada, bob, cy, deals=1)
    await di.ok("start_round", tournament=code)
    race = (await play_round(server, code, 1, {ada: 3, bob: 2, cy: 1})).race
    return code, race, (ada, bob, cy, di)


async def exported(server, code):
    return (await server.get(f"/api/tournaments/{code}.csv"))[2]


@pytest.mark.across_nodes
async def test_disqualifying_the_winner_after_the_close_can_be_undone_exactly(still_server):
    code, _, (ada, bob, _, di) = await finished(still_server)

    async def everywhere():
        ranks = [(await w.ok("tournaments"))["tournaments"][0]["rank"] for w in (ada, bob)]
        return (await view_of(bob, code))["rows"], await exported(still_server, code), ranks

    before = await everywhere()
    await di.ok("disqualify", tournament=code, player="ada", reason=" Used a\nsolver ")
    assert await table_of(bob, code) == [("Bob", 1, 1), ("Cy", 2, 0), ("Ada", None, 0)]
    _, text, ranks = await everywhere()
    assert (text.splitlines()[1].split(b",")[:2], ranks) == ([b"1", b"Bob"], [None, 1])
    await di.ok("reinstate", tournament=code, player=ada.id)

    assert await everywhere() == before
    log = ["Di started round 1", "Di disqualified Ada: Used a solver", "Di reinstated Ada"]
    assert column((await view_of(bob, code))["log"], "message") == log


@pytest.mark.across_nodes
async def test_every_table_follows_a_rename_a_ban_a_deletion_and_a_void(still_server):
    code, race, (ada, bob, cy, di) = await finished(still_server)
    node = getattr(still_server, "nodes", [still_server])[0]
    operator = Moderation(node.store.db, still_server.clock.wall_ms)

    async def expect(*rows):
        assert await table_of(di, code) == list(rows)
        lines = list(csv.DictReader(io.StringIO((await exported(still_server, code)).decode())))
        assert column(lines, "name", "rank") == [(n, str(rank or "")) for n, rank, _ in rows]

    await operator.rename(bob.id, read_name("Robert"))
    await cy.ok("delete_account", name="Cy")
    await expect(("Ada", 1, 2), ("Robert", 2, 1), ("Deleted player", 3, 0))
    await operator.ban(ada.id, banned=True)
    await expect(("Robert", 1, 1), ("Deleted player", 2, 0), ("Banned player", None, 0))
    await operator.ban(ada.id, banned=False)
    await operator.void(race, bob.id)
    await expect(("Ada", 1, 1), ("Deleted player", 2, 0), ("Robert", None, 0))
    assert (await bob.ok("tournaments"))["tournaments"][0]["rank"] is None


async def test_a_table_keeps_its_results_when_their_records_are_pruned(still_server):
    code, race, (*_, di) = await finished(still_server)
    before = (await view_of(di, code))["rows"]

    assert await still_server.store.races.prune(2**60) == 1
    (di,) = await restart(still_server, di)

    assert await code_of(di, "record", race=race) == "not_found"
    assert (await view_of(di, code))["rows"] == before


@pytest.mark.across_nodes
async def test_an_official_without_a_seat_ends_a_round_with_the_scores_as_they_are(still_server):
    ada, bob, cy = await players(still_server, 3)
    code = await organise(ada, "rounds", ada, bob, deals=2)
    await ada.ok("start_round", tournament=code)
    seat = await take_seat(still_server, bob, code, 1)
    await play(bob, seat.race, seat.line(1))
    for wire in (ada, cy):
        assert await code_of(wire, "end_round", tournament=code) == "forbidden"

    await ada.ok("appoint", tournament=code, player="Cy", role="official")
    await cy.ok("end_round", tournament=code, round=1)

    standings = (await bob.event("result"))["standings"]
    assert column(standings, "score", "status") == [(1, "timeout"), (0, "timeout")]
    await take_seat(still_server, bob, code, 2)
    await cy.ok("end_round", tournament=code, round=1)
    assert (await view_of(cy, code))["round_in_play"]


async def test_too_many_deals_are_refused_as_the_request_is_read(still_server):
    ada = await still_server.wire("Ada")
    options = {"name": "Night", "game": "chateau", "format": "rounds", "deals": 21}
    refusal = await ada.refused("create_tournament", **options)
    assert (refusal["code"], "deals" in refusal["message"]) == ("bad_request", True)


async def test_making_following_and_guessing_tournaments_are_limited(new_server):
    limits = Limits(
        tournaments_per_player=2,
        tournament_deals_per_hour=4,
        followed_tournaments=1,
        wrong_guesses_per_10_minutes=1,
    )
    async with await new_server(clock=HandClock(), limits=limits) as server:
        ada, bob = await players(server, 2)
        options = {"name": "Night", "game": "chateau", "format": "rounds", "deals": 1}
        one, other = [await organise(ada, key=key, **options) for key in "ab"]
        assert await organise(ada, key="a", **options) == one
        assert "close one" in (await ada.refused("create_tournament", **options))["message"]
        await organise(bob, "rounds", deals=2)
        assert "deals" in (await bob.refused("create_tournament", **options))["message"]

        await bob.ok("follow", tournament=one.lower())
        assert await code_of(bob, "follow", tournament=other) == "rate_limited"
        await bob.ok("unfollow", tournament=one)
        await bob.ok("follow", tournament=other)

        assert await code_of(bob, "tournament", tournament="WRONG") == "not_found"
        assert await code_of(bob, "tournament", tournament=one) == "rate_limited"
        await view_of(ada, one)
