"""A connection that listens to a topic is told when it changes, and only then."""

import asyncio

import pytest

from samedeal_protocol.messages.topics import MAX_TOPICS
from samedeal_server.base.limits import Limits
from tests.support.clocks import HandClock
from tests.support.clubs import EVENING, found_club
from tests.support.contestants import DAY_S, beat, in_time, open_daily, play_daily
from tests.support.parties import column, only, open_room, players
from tests.support.server_command import operate
from tests.support.tournaments import organise
from tests.support.wires import begin_race

pytestmark = pytest.mark.usefixtures("quick_deals")
DAILY = "chateau"
across_nodes = pytest.mark.across_nodes


async def told(server, wire, topic):
    async with asyncio.timeout(20):
        return await in_time(server, wire, "changed", step_s=0.25, topic=topic)


async def rooms_once(server, wire, wanted):
    """The first list that is pushed of which this is true."""
    while not wanted(rooms := (await told(server, wire, "rooms"))["rooms"]):
        pass
    return rooms


async def changes_within(server, wire, seconds=5):
    """The topics that the connection is told of as this time passes."""
    events = []
    for _ in range(seconds * 4):
        server.clock.advance(0.25)
        await wire.ok("profile", player="Ada")  # It waits behind the server's own reading.
        events += await wire.drain()
    return [event["topic"] for event in only(events, "changed")]


async def listen(server, wire, *topics):
    """It lets whatever has just changed pass first."""
    await changes_within(server, wire, 3)
    return [await wire.ok("listen", topic=topic) for topic in topics]


@across_nodes
async def test_the_list_of_rooms_is_pushed_as_rooms_open_race_and_close(still_server):
    host, page, rival = await players(still_server, 3)
    assert (await page.ok("listen", topic="rooms"))["rooms"]["rooms"] == []
    room, race = await begin_race(host, rival)
    rooms = await rooms_once(still_server, page, lambda rooms: rooms["featured"])
    assert column(rooms["rooms"], "room", "phase", "playing") == [(room, "racing", 2)]
    await (await still_server.wire()).ok("watch", room=room)
    await rooms_once(still_server, page, lambda rooms: rooms["featured"]["watching"] == 1)
    await host.ok("done", race=race)
    await rooms_once(still_server, page, lambda rooms: rooms["featured"]["playing"] == 1)
    for wire in (host, rival):
        await wire.ok("leave", room=room)
    await rooms_once(still_server, page, lambda rooms: rooms["total"] == 0)


@across_nodes
async def test_the_list_of_rooms_tells_who_is_searching(still_server):
    searcher, page = await players(still_server, 2)
    await page.ok("listen", topic="rooms")
    await searcher.ok("quick", game="german")
    rooms = await rooms_once(still_server, page, lambda rooms: rooms["searching"])
    assert column(rooms["searching"], "name", "game") == [("Ada", "german")]
    await searcher.socket.close()
    await rooms_once(still_server, page, lambda rooms: not rooms["searching"])


async def test_the_last_change_to_a_long_list_of_rooms_is_not_missed(new_server):
    async with await new_server(clock=HandClock(), limits=Limits().without_counts()) as server:
        host, page = await players(server, 2)
        for _ in range(101):
            await open_room(host)
        await listen(server, page, "rooms")
        await changes_within(server, page)
        await page.ok("rooms")  # The server keeps this list for a second.
        await open_room(host)
        await rooms_once(server, page, lambda rooms: rooms["total"] == 102)


async def test_many_changes_in_a_second_are_told_in_two_events_at_most(still_server):
    host, page = await players(still_server, 2)
    await listen(still_server, page, "rooms", "tournaments")
    for _ in range(6):
        await open_room(host)
        await organise(host, "anytime")
    topics = await changes_within(still_server, page, 1)
    assert topics.count("rooms") in (1, 2)
    assert topics.count("tournaments") in (1, 2)


@across_nodes
async def test_nothing_is_told_of_what_is_private_or_of_nothing(still_server):
    host, page, rival = await players(still_server, 3)
    topics = ("rooms", "dailies", "ratings", "tournaments", "clubs", "devices", f"player:{host.id}")
    await listen(still_server, page, *topics)
    _, race = await begin_race(host, rival, private=True)
    for wire in (host, rival):
        await wire.ok("done", race=race)
    await organise(host, "anytime", rival, private=True)
    await found_club(host, rival)
    await host.ok("recovery")
    assert await changes_within(still_server, page) == []


@across_nodes
async def test_a_daily_result_changes_the_dailies_and_a_rated_one_the_ratings(still_server):
    one, page, other = await players(still_server, 3)
    await open_daily(other)
    await listen(still_server, page, "dailies", "ratings", "player:Ada")
    await play_daily(still_server, one, 1)
    await told(still_server, page, "dailies")
    await beat(still_server, one, await still_server.wire("rival"))
    await told(still_server, page, "ratings")
    await told(still_server, page, f"player:{one.id}")


@across_nodes
async def test_only_its_player_is_told_that_an_attempt_has_begun(still_server):
    player, page, first = await players(still_server, 3)
    await open_daily(first)
    tab = await still_server.wire(token=player.token)
    for wire in (tab, page):
        await listen(still_server, wire, "dailies")
    await open_daily(player)
    await told(still_server, tab, "dailies")
    assert await changes_within(still_server, page) == []


async def test_midnight_changes_the_dailies(still_server):
    (page,) = await players(still_server, 1)
    await listen(still_server, page, "dailies")
    still_server.clock.advance(DAY_S / 2)
    await told(still_server, page, "dailies")


@across_nodes
async def test_a_private_tournament_changes_only_its_own_peoples_lists(still_server):
    organiser, entrant, stranger = await players(still_server, 3)
    code = await organise(organiser, "anytime", private=True)
    for wire in (entrant, stranger):
        await listen(still_server, wire, "tournaments")
    await entrant.ok("enter", tournament=code)
    await told(still_server, entrant, "tournaments")
    assert await changes_within(still_server, stranger) == []
    await organise(organiser, "anytime")
    await told(still_server, stranger, "tournaments")


@across_nodes
@pytest.mark.parametrize(
    ("request_type", "fields"),
    [
        ("edit_club", {"name": "Hillside"}),
        ("edit_club", {"best": 3}),
        ("new_season", {}),
        ("new_invite", {}),
        ("set_officer", {"player": "Bob"}),
        ("schedule", EVENING),
        ("create_tournament", {"name": "Cup", "game": "german", "format": "anytime"}),
    ],
)
async def test_members_are_told_of_what_an_officer_does(still_server, request_type, fields):
    officer, member = await players(still_server, 2)
    club, _ = await found_club(officer, member)
    await listen(still_server, member, f"club:{club.lower()}", "clubs")
    await officer.ok(request_type, club=club, **fields)
    await told(still_server, member, f"club:{club}")
    await told(still_server, member, "clubs")


@across_nodes
async def test_members_are_sent_who_is_online_and_racing_among_them(still_server):
    officer, member, stranger = await players(still_server, 3)
    club, _ = await found_club(officer, member)
    topic, both = f"presence:{club}", sorted([officer.id, member.id])
    reply, _ = await listen(still_server, officer, topic, f"club:{club}")
    assert reply["presence"] == {"online": both, "racing": []}
    await begin_race(stranger)
    await stranger.socket.close()
    assert await changes_within(still_server, officer) == []
    await begin_race(member)
    presence = (await told(still_server, officer, topic))["presence"]
    assert presence == {"online": both, "racing": [member.id]}
    await member.socket.close()
    presence = (await told(still_server, officer, topic))["presence"]
    assert presence == {"online": [officer.id], "racing": []}
    assert await changes_within(still_server, officer) == []


@across_nodes
@pytest.mark.parametrize("kind", ["club", "presence"])
async def test_only_a_member_can_listen_to_a_club_and_only_while_one(still_server, kind):
    officer, member, stranger = await players(still_server, 3)
    club, _ = await found_club(officer, member)
    topic = f"{kind}:{club}"
    assert (await stranger.refused("listen", topic=topic))["code"] == "forbidden"
    assert (await (await still_server.wire()).refused("listen", topic=topic))[
        "code"
    ] == "unauthorized"
    await listen(still_server, member, topic)
    await officer.ok("remove_member", club=club, player=member.id)
    assert await told(still_server, member, topic) == {
        "type": "changed",
        "topic": topic,
        "ended": True,
    }
    await begin_race(officer)
    await officer.ok("edit_club", club=club, name="Hillside")
    assert await changes_within(still_server, member) == []


@across_nodes
async def test_only_a_moderator_is_told_of_reports_and_only_while_one(still_server):
    reporter, moderator, reported = await players(still_server, 3)
    assert (await moderator.refused("listen", topic="moderation"))["code"] == "forbidden"
    await operate(still_server, "moderator", "Bob")
    await listen(still_server, moderator, "moderation")
    await reporter.ok("report", player=reported.id)
    assert "ended" not in await told(still_server, moderator, "moderation")
    await changes_within(still_server, moderator)
    await operate(still_server, "moderator", "Bob", "--remove")
    assert (await told(still_server, moderator, "moderation"))["ended"]


@across_nodes
async def test_what_the_operator_does_in_another_process_is_told(still_server):
    player, page = await players(still_server, 2)
    await listen(still_server, page, f"player:{player.id}")
    await operate(still_server, "rename", "Ada", "Renamed")
    await told(still_server, page, f"player:{player.id}")


async def test_a_new_recovery_key_changes_the_devices(still_server):
    (player,) = await players(still_server, 1)
    await listen(still_server, player, "devices")
    await player.ok("recovery")
    await told(still_server, player, "devices")


async def test_a_connection_that_has_stopped_listening_is_told_nothing(still_server):
    host, page = await players(still_server, 2)
    await listen(still_server, page, "rooms", "tournaments")
    for topic in ("rooms", "tournaments", "dailies"):
        await page.ok("unlisten", topic=topic)
    await open_room(host)
    await organise(host, "anytime")
    assert await changes_within(still_server, page) == []


async def test_asking_again_when_told_counts_against_no_limit(new_server):
    async with await new_server(clock=HandClock(), limits=Limits(queries_per_minute=2)) as server:
        host, page = await players(server, 2)
        await page.ok("listen", topic="tournaments")
        await organise(host, "anytime")
        while (await host.ask("tournaments"))["type"] == "ok":
            pass
        await told(server, page, "tournaments")
        assert len((await page.ok("tournaments"))["tournaments"]) == 1
        assert (await host.refused("tournaments"))["code"] == "rate_limited"


async def test_a_crowd_is_told_in_turn_and_nobody_is_left_out(still_server):
    (host,) = await players(still_server, 1)
    pages = [await still_server.wire() for _ in range(150)]
    for page in pages:
        await page.ok("listen", topic="tournaments")
    await organise(host, "anytime")
    await told(still_server, pages[0], "tournaments")
    assert await pages[-1].drain() == []
    for page in pages[1:]:
        await told(still_server, page, "tournaments")


async def test_a_crowd_hears_of_a_daily_result_in_seconds_and_shares_its_reads(
    still_server, monkeypatch
):
    (player,) = await players(still_server, 1)
    pages = [await still_server.wire() for _ in range(150)]
    await open_daily(await still_server.wire("First"))
    await changes_within(still_server, player, 3)
    for page in pages:
        await page.ok("listen", topic="dailies")
    await play_daily(still_server, player, 1)
    await changes_within(still_server, player, 2)

    reads, streaks = [], still_server.store.streaks
    monkeypatch.setattr(streaks, "current", lambda *a, f=streaks.current: reads.append(a) or f(*a))
    for page in pages:
        assert only(await page.drain(), "changed")
        assert sum(game["total"] for game in (await page.ok("dailies"))["games"]) == 1
    assert len(reads) == 2


@across_nodes
async def test_those_who_share_a_read_are_each_answered_as_if_alone(still_server):
    *everybody, late = ada, bob, cy, _ = await players(still_server, 4)
    club, _ = await found_club(ada, cy)
    await play_daily(still_server, ada, 1)
    everybody.append(await still_server.wire())
    for wire in everybody:
        await listen(still_server, wire, "dailies")
    await play_daily(still_server, bob, 2)
    board = {"game": DAILY, "limit": 1}

    async def answers(wire):
        asked = [("dailies", {}), ("leaderboard", board), ("leaderboard", {**board, "club": club})]
        replies = [await wire.ask(type, **fields) for type, fields in asked]
        return [{**reply, "id": 0, "resets_in_ms": 0} for reply in replies]

    await changes_within(still_server, late)
    shared = [await answers(wire) for wire in everybody]
    for wire in everybody:
        await wire.ok("unlisten", topic="dailies")
    assert shared == [await answers(wire) for wire in everybody]
    assert [(top["mine"] or {}).get("rank") for _, top, _ in shared] == [2, 1, None, None]
    assert [of_club["type"] for *_, of_club in shared] == ["ok", "error", "ok", "error"]


async def test_a_shared_answer_is_read_again_after_a_change(still_server):
    one, other, page = await players(still_server, 3)
    await listen(still_server, page, "dailies")
    await play_daily(still_server, one, 1)
    await told(still_server, page, "dailies")
    assert (await page.ok("leaderboard", game=DAILY))["total"] == 1
    await play_daily(still_server, other, 1, seconds=0)
    assert (await page.ok("leaderboard", game=DAILY))["total"] == 2


async def test_wrong_topics_and_too_many_are_refused_with_the_cause(still_server):
    page, *others = [await still_server.wire(f"Player {n}") for n in range(MAX_TOPICS + 2)]
    assert "club:CODE" in (await page.refused("listen", topic="room"))["message"]
    for topic in ("player:nobody", "club:NOSUCH", "player:"):
        assert (await page.refused("listen", topic=topic))["code"] in ("not_found", "bad_request")
    for other in others[1:]:
        await page.ok("listen", topic=f"player:{other.id}")
    assert "unlisten" in (await page.refused("listen", topic=f"player:{others[0].id}"))["message"]


@pytest.mark.across_nodes(only=True)
async def test_a_change_is_told_though_the_node_was_not_listening_to_the_database(still_server):
    host, page = await players(still_server, 2)
    await listen(still_server, page, "tournaments")
    ended = await still_server.nodes[0].store.db.read(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND query = 'SELECT 1'"
    )
    assert len(ended) == 2
    await organise(host, "anytime")
    await told(still_server, page, "tournaments")
    assert len((await page.ok("tournaments"))["tournaments"]) == 1
