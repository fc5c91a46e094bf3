import pytest
from openskill.models import PlackettLuce

from samedeal_protocol.messages.base import Player
from samedeal_server.scoring.pairing import Ticket, pairs
from tests.support.contestants import DAY_S, beat, board_of, finish, in_time, meet
from tests.support.parties import code_of, column, heard, look, players, record_of, restart
from tests.support.wires import begin_race, play

pytestmark = pytest.mark.usefixtures("quick_deals")


def changes(result):
    return {each["player"]: (each["before"], each["after"]) for each in result.get("ratings", [])}


async def ratings(wire):
    rows = (await board_of(wire, period="ratings"))["rows"]
    return column(rows, "name", "points", "played", "wins")


async def test_two_who_wait_meet_under_fixed_options(still_server):
    ada, bob, cy = await players(still_server, 3)
    await cy.ok("quick", game="german")
    match = await meet(still_server, ada, bob)

    room = await look(still_server, match.room)
    options = ("rated", "quick", "deal", "grade", "limit_s", "undo", "boards")
    assert column([room], *options) == [(True, True, "winnable", "medium", 900, True, "safe")]
    assert set(column(room["players"], "name")) == {"Ada", "Bob"}
    assert (await ada.ok("quick", game="german"))["room"] == match.room
    assert await heard(cy, "matched") == []


async def test_ratings_move_as_openskill_says(still_server):
    ada, bob = await players(still_server, 2)
    model = PlackettLuce()
    skills = {ada: model.rating(), bob: model.rating()}

    for winner, loser in ((ada, bob), (ada, bob), (bob, ada)):
        before = {wire: round(60 * skill.mu) for wire, skill in skills.items()}
        (skills[winner],), (skills[loser],) = model.rate([[skills[winner]], [skills[loser]]])
        result = await beat(still_server, winner, loser)
        expected = {wire.id: (before[wire], round(60 * skills[wire].mu)) for wire in skills}
        assert changes(result) == expected
        assert changes(await record_of(still_server, result["race"])) == expected

    assert sorted(await ratings(ada)) == [
        ("Ada", expected[ada.id][1], 3, 2),
        ("Bob", expected[bob.id][1], 3, 1),
    ]
    latest = (await bob.ok("history"))["races"][0]
    assert (latest["kind"], latest["rating_change"]) == ("rated", expected[bob.id][1] - before[bob])
    assert (await ada.ok("quick", game="german"))["rating"] == 1500


@pytest.mark.slow
async def test_the_same_pair_is_rated_three_times_in_a_day(still_server):
    ada, bob = await players(still_server, 2)
    rated = [bool(changes(await beat(still_server, ada, bob))) for _ in range(4)]
    still_server.clock.advance(DAY_S)

    assert rated == [True, True, True, False]
    assert changes(await beat(still_server, ada, bob))


async def test_leaving_counts_as_finishing_with_the_score_reached(still_server):
    ada, bob = await players(still_server, 2)
    match = await meet(still_server, ada, bob)
    still_server.clock.advance(60)
    await play(ada, match.race, match.line(2))
    await ada.ok("leave", room=match.room)
    await finish(bob, match, 3)

    result = await bob.event("result")
    assert column(result["standings"], "name", "score") == [("Bob", 3), ("Ada", 2)]
    assert changes(result)[ada.id][1] < 1500


async def test_neither_a_rematch_nor_an_ordinary_room_is_rated(still_server):
    ada, bob = await players(still_server, 2)
    await beat(still_server, ada, bob)
    before, (room,) = await ratings(ada), (await ada.hello(token=ada.token))["rooms"]
    for wire in (ada, bob):
        await wire.ok("ready", room=room)
    rematch = (await in_time(still_server, ada, "room", phase="racing", races=1))["race"]
    _, ordinary = await begin_race(ada, bob, game="chateau", deal="winnable")

    for race in (rematch, ordinary):
        for wire in (ada, bob):
            await wire.ok("done", race=race)
        assert not (await record_of(still_server, race))["rated"]
    assert await ratings(ada) == before


async def test_a_win_at_an_inhuman_pace_is_not_rated(still_server):
    ada, bob = await players(still_server, 2)
    match = await meet(still_server, ada, bob)
    await finish(ada, match, 52)
    await finish(bob, match, 0)

    assert changes(await bob.event("result")) == {}
    assert await ratings(bob) == []


async def test_a_loser_cannot_escape_by_moving_too_fast(still_server):
    ada, bob = await players(still_server, 2)
    match = await meet(still_server, ada, bob)
    await finish(bob, match, 51)
    still_server.clock.advance(100)
    await finish(ada, match, 52)

    assert changes(await bob.event("result"))[bob.id][1] < 1500
    assert column((await bob.ok("history"))["races"], "flagged") == [True]


@pytest.mark.parametrize(("outage_s", "rated"), [(20, True), (31, False)])
async def test_a_race_goes_on_unrated_after_a_long_outage(still_server, outage_s, rated):
    ada, bob = await players(still_server, 2)
    match = await meet(still_server, ada, bob)
    still_server.clock.advance(100)

    ada, bob = await restart(still_server, ada, bob, outage_s=outage_s)
    ada, bob = await restart(still_server, ada, bob)

    room = await look(still_server, match.room)
    assert (room.get("rated", False), room["time_left_ms"]) == (rated, (800 - outage_s) * 1000)
    await finish(ada, match, 1)
    await finish(bob, match, 0)
    assert bool(changes(await ada.event("result"))) == rated


async def test_a_bot_is_offered_after_a_wait_that_then_goes_on(still_server):
    ada, bob = await players(still_server, 2)
    await ada.ok("quick", game="chateau")
    since = still_server.clock.steady_ms

    offer = await in_time(still_server, ada, "bot_offer")

    assert still_server.clock.steady_ms - since >= 20_000
    assert (offer["game"], offer["strength"]) == ("chateau", "medium")
    await bob.ok("quick", game="chateau")
    assert (await ada.event("matched"))["room"] == (await bob.event("matched"))["room"]


@pytest.mark.parametrize("way", ["unqueue", "hang up", "restart"])
async def test_somebody_who_stopped_waiting_is_not_matched(still_server, way):
    ada, bob, cy = await players(still_server, 3)
    await ada.ok("quick", game="chateau")
    if way == "restart":
        bob, cy = await restart(still_server, bob, cy)
    else:
        await (ada.ok("unqueue") if way == "unqueue" else ada.socket.close())

    match = await meet(still_server, bob, cy)

    assert set(column((await look(still_server, match.room))["players"], "name")) == {"Bob", "Cy"}


async def test_every_connection_that_waits_hears_of_the_match(still_server):
    ada, bob = await players(still_server, 2)
    tab, closed = [await still_server.wire(token=ada.token) for _ in range(2)]
    for wire in (ada, tab, closed):
        await wire.ok("quick", game="chateau")
    await closed.socket.close()
    await bob.ok("quick", game="chateau")

    assert len({(await wire.event("matched"))["room"] for wire in (ada, tab, bob)}) == 1


async def test_declared_bots_meet_only_each_other(still_server):
    ada, one, other = await players(still_server, 3)
    for bot in (one, other):
        await bot.ok("hello", token=bot.token, bot=True)
    await ada.ok("quick", game="chateau")

    assert changes(await beat(still_server, one, other)).keys() == {one.id, other.id}
    assert await heard(ada, "matched") == []


async def test_waiting_needs_a_player_and_a_game(still_server):
    assert await code_of(await still_server.wire(), "quick", game="german") == "unauthorized"
    assert await code_of(await still_server.wire("Ada"), "quick", game="x") == "bad_request"


def paired(ratings, waited_s):
    tickets = [Ticket(Player(str(r), str(r)), "german", r, 0) for r in ratings]
    return [(a.rating, b.rating) for a, b in pairs(tickets, waited_s * 1000)]


def test_the_closest_ratings_meet_and_the_range_widens_with_the_wait():
    assert paired([1500, 1590, 1600], 0) == [(1590, 1600)]
    assert paired([1500, 1601], 0) == []
    assert paired([1500, 2000], 7) == []
    assert paired([1500, 2000], 8) == [(1500, 2000)]
