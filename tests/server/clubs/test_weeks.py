import pytest
import vobject

from tests.support.clocks import wall_ms
from tests.support.clubs import EVENING, found_club, season_of
from tests.support.contestants import DAY_S, in_time
from tests.support.parties import body, column, players, record_of, restart
from tests.support.server_command import operate
from tests.support.tournaments import organise, play_round, view_in_time, view_of

pytestmark = pytest.mark.usefixtures("quick_deals")


async def coming(wire, club):
    tournaments = (await wire.ok("club", club=club))["tournaments"]
    return [each["tournament"] for each in tournaments if each["phase"] == "waiting"]


async def next_week(server, wire, club):
    """Let time pass until the club has a tournament that waits for its start."""
    while not (codes := await coming(wire, club)):
        server.clock.advance(1)
    (code,) = codes
    return code


def advance_to(server, iso):
    server.clock.advance((wall_ms(iso) - server.clock.wall_ms) / 1000)


async def events_in(server, feed):
    events = vobject.readOne((await server.get(feed))[2].decode()).vevent_list
    return sorted(events, key=lambda event: event.dtstart.value)


@pytest.mark.slow
@pytest.mark.across_nodes
async def test_eight_weeks_across_daylight_saving_and_restarts_add_up(still_server):
    wires = await players(still_server, 3)
    club, _ = await found_club(*wires)
    upcoming = (await wires[0].ok("schedule", club=club, **EVENING))["upcoming"]
    march, april = ("03-05", "03-12", "03-19", "03-26"), ("04-02", "04-09", "04-16", "04-23")
    starts = [f"2026-{day}T{17 + (day in march)}:30" for day in march + april]
    assert (len(upcoming), [each[:16] for each in upcoming[:8]]) == (52, starts)
    played = []
    for week, start in enumerate(upcoming[:8]):
        wires = await restart(still_server, *wires, outage_s=3600)
        played.append(code := await next_week(still_server, wires[0], club))
        assert (await view_of(wires[1], code))["starts_at"] == start
        for wire in wires:
            await wire.ok("enter", tournament=code)
        advance_to(still_server, start)
        if week % 3 == 0:
            wires = await restart(still_server, *wires)
        ada, bob, cy = wires
        await play_round(still_server, code, 1, {ada: 3, bob: 2 * (week % 2), cy: 1})
    view = await ada.ok("club", club=club)
    assert column(view["season"]["tournaments"], "tournament") == played
    assert column(view["tournaments"], "phase").count("finished") == 8
    assert await season_of(cy, club) == [("Ada", 1, 880, 8), ("Bob", 2, 280, 8), ("Cy", 2, 280, 8)]


async def test_weeks_that_pass_while_the_server_is_down_are_skipped(still_server):
    (ada,) = await players(still_server, 1)
    club, _ = await found_club(ada)
    await ada.ok("schedule", club=club, **EVENING)
    (missed,) = await coming(ada, club)
    (ada,) = await restart(still_server, ada, outage_s=21 * DAY_S)
    assert (await view_in_time(still_server, ada, missed, phase="finished"))["round"] == 0
    code = await next_week(still_server, ada, club)
    assert (await view_of(ada, code))["starts_at"].startswith("2026-03-26T18:30")
    assert len((await ada.ok("club", club=club))["tournaments"]) == 1


async def test_the_feed_keeps_each_weeks_id_as_it_is_made_moved_or_skipped(still_server):
    (ada,) = await players(still_server, 1)
    club, _ = await found_club(ada)
    name = 'a,b;"c"'
    schedule = (await ada.ok("schedule", club=club, **EVENING | {"name": name}))["schedule"]
    feed = (await ada.ok("club", club=club))["calendar"]
    before = await events_in(still_server, feed)
    assert [event.summary.value for event in before] == [name] * 8
    await ada.ok("skip_week", club=club, schedule=schedule, day="2026-03-05")
    await ada.ok("skip_week", club=club, schedule=schedule, day="2026-03-19")
    assert await coming(ada, club) == []
    advance_to(still_server, "2026-03-05T18:30Z")
    code = await next_week(still_server, ada, club)
    await ada.ok("edit_tournament", tournament=code, starts_at="2026-03-13T20:00+01:00")
    after = (await events_in(still_server, feed))[:8]
    assert [event.uid.value for event in after] == [event.uid.value for event in before]
    assert [e.status.value for e in after[:4]] == ["CANCELLED", "CONFIRMED"] * 2
    assert after[1].dtstart.value.isoformat() == "2026-03-13T19:00:00+00:00"
    assert int(after[1].sequence.value) > int(before[1].sequence.value)
    await ada.ok("end_schedule", club=club, schedule=schedule)
    view = await ada.ok("club", club=club)
    assert (view["schedules"], view["tournaments"]) == ([], [])


async def test_a_schedule_is_read_as_people_type_it_or_says_what_is_wrong(still_server):
    (ada,) = await players(still_server, 1)
    club, _ = await found_club(ada)
    typed = {"weekday": " Thursdays", "time": "7:30 p.m.", "zone": "america/new york", "key": "k"}
    replies = [body(await ada.ok("schedule", club=club, **EVENING | typed)) for _ in range(2)]
    assert replies[0] == replies[1]
    assert replies[0]["upcoming"][0].startswith("2026-03-06T00:30")
    for field, value, advice in [
        ("weekday", "t", "not a weekday"),
        ("time", "25:00", "like 19:30"),
        ("zone", "Berlin", "try Europe/Berlin"),
        ("zone", "../../etc/passwd", "not a time zone"),
        ("game", "klondike", "german"),
        ("starts_at", "2026-03-05T19:30Z", "not `starts_at`"),
    ]:
        refusal = await ada.refused("schedule", club=club, **EVENING | {field: value})
        assert advice in refusal["message"]
    assert len(await coming(ada, club)) == 1


async def test_a_schedule_passes_to_an_officer_when_its_maker_is_removed(still_server):
    ada, bob = await players(still_server, 2)
    club, _ = await found_club(ada, bob)
    await ada.ok("set_officer", club=club, player="Bob")
    await bob.ok("schedule", club=club, **EVENING, private=True)
    (first,) = await coming(ada, club)
    await bob.ok("enter", tournament=first)
    await in_time(still_server, ada, "tournament", tournament=first)
    await ada.ok("remove_member", club=club, player="Bob")
    advance_to(still_server, "2026-03-05T18:30Z")
    while not (later := set(await coming(ada, club)) - {first}):
        still_server.clock.advance(1)
    assert (await view_of(ada, *later))["organiser"] == ada.id
    assert column((await bob.ok("tournaments"))["tournaments"], "tournament") == [first]


async def weeks_of(wire, club):
    (schedule,) = (await wire.ok("club", club=club))["schedules"]
    return schedule["weeks"]


async def test_a_week_that_is_played_early_gives_way_to_the_next(still_server):
    (ada,) = await players(still_server, 1)
    club, _ = await found_club(ada)
    schedule = (await ada.ok("schedule", club=club, **EVENING))["schedule"]
    (early,) = await coming(ada, club)
    await ada.ok("enter", tournament=early)
    await ada.ok("start_round", tournament=early)
    await play_round(still_server, early, 1, {ada: 1})
    (following,) = await coming(ada, club)
    assert column((await weeks_of(ada, club))[:1], "day", "tournament") == [
        ("2026-03-12", following)
    ]
    assert (await ada.ok("clubs"))["clubs"][0]["next"]["tournament"] == following
    refusal = await ada.refused("skip_week", club=club, schedule=schedule, day="2026-03-05")
    assert "already started" in refusal["message"]
    (ada,) = await restart(still_server, ada, outage_s=5 * DAY_S)
    assert await coming(ada, club) == [following]


async def test_a_week_that_is_moved_past_the_next_comes_after_it_and_can_be_skipped(still_server):
    (ada,) = await players(still_server, 1)
    club, _ = await found_club(ada)
    schedule = (await ada.ok("schedule", club=club, **EVENING))["schedule"]
    (moved,) = await coming(ada, club)
    await ada.ok("edit_tournament", tournament=moved, starts_at="2026-03-14T19:30Z")
    sooner, _ = await coming(ada, club)
    for _ in ("before its first date", "after it"):
        weeks = column((await weeks_of(ada, club))[:3], "day", "tournament")
        assert weeks == [("2026-03-12", sooner), ("2026-03-05", moved), ("2026-03-19", None)]
        (ada,) = await restart(still_server, ada, outage_s=5 * DAY_S)
    await ada.ok("skip_week", club=club, schedule=schedule, day="2026-03-05")
    assert await coming(ada, club) == [sooner]
    assert (await view_of(ada, moved))["called_off"]
    await ada.ok("skip_week", club=club, schedule=schedule, day="2026-03-05", skip=False)
    assert await coming(ada, club) == [sooner, moved]


async def test_an_events_sequence_rises_at_every_change_and_never_falls(still_server):
    (ada,) = await players(still_server, 1)
    club, _ = await found_club(ada)
    evening = EVENING | {"name": "Ada's night"}
    schedule = (await ada.ok("schedule", club=club, **evening))["schedule"]
    feed, seen = (await ada.ok("club", club=club))["calendar"], []

    async def look():
        event = (await events_in(still_server, feed))[1]
        seen.append((int(event.sequence.value), event.summary.value))

    await look()
    for skip in (True, False, True, False):
        await ada.ok("skip_week", club=club, schedule=schedule, day="2026-03-12", skip=skip)
        await look()
    await operate(still_server, "rename", "Ada", "Eve")
    await look()
    (first,) = await coming(ada, club)
    advance_to(still_server, "2026-03-05T18:30Z")
    while not set(await coming(ada, club)) - {first}:
        still_server.clock.advance(1)
    await look()
    titles = ["Ada's night", "Cancelled: Ada's night"] * 2 + ["Ada's night"] + ["Eve's night"] * 2
    assert seen == list(enumerate(titles))


async def test_only_a_feed_names_a_calendar_and_none_is_without_a_component(still_server):
    (ada,) = await players(still_server, 1)
    club, _ = await found_club(ada)
    feed = (await still_server.get((await ada.ok("club", club=club))["calendar"]))[2]
    timed, untimed = [
        (await still_server.get(f"/api/tournaments/{await organise(ada, format)}.ics"))[2]
        for format in ("anytime", "rounds")
    ]
    assert [b"X-WR-CALNAME" in each for each in (feed, timed, untimed)] == [True, False, False]
    parts = [
        [c.name for c in vobject.readOne(each.decode()).components()]
        for each in (feed, timed, untimed)
    ]
    assert parts == [["VTIMEZONE"], ["VEVENT"], ["VTIMEZONE"]]


@pytest.mark.across_nodes
@pytest.mark.parametrize("format", ["rounds", "knockout"])
async def test_a_week_that_is_put_back_keeps_its_entrants_and_has_new_deals(still_server, format):
    ada, bob, cy, di = wires = await players(still_server, 4)
    club, _ = await found_club(*wires)
    schedule = (await ada.ok("schedule", club=club, **EVENING | {"format": format}))["schedule"]
    week = {"club": club, "schedule": schedule, "day": "2026-03-05"}
    feed, (code,) = (await ada.ok("club", club=club))["calendar"], await coming(ada, club)
    for wire in wires:
        await wire.ok("enter", tournament=code)
    events, commitments = [], []

    async def look():
        event = (await events_in(still_server, feed))[0]
        events.append((int(event.sequence.value), event.status.value))
        while not (view := await view_of(bob, code))["deals"][0]["commitment"]:
            still_server.clock.advance(1)
        commitments.append(view["deals"][0]["commitment"])
        return view

    await look()
    await ada.ok("skip_week", **week)
    assert column((await look())["deals"], "sealed") == [False]
    await di.ok("leave_club", club=club)
    for _ in ("sent", "resent"):
        await ada.ok("skip_week", **week, skip=False)
    view = await look()

    assert [status for _, status in events] == ["CONFIRMED", "CANCELLED", "CONFIRMED"]
    assert events[0][0] < events[1][0] < events[2][0]
    assert commitments[0] == commitments[1] != commitments[2]
    assert (view["phase"], column(view["deals"], "sealed")) == ("waiting", [True])
    assert column(view["rows"], "status", "rank") == [("entered", None)] * 3 + [("withdrawn", None)]
    assert await coming(ada, club) == [code]
    advance_to(still_server, "2026-03-05T18:30Z")
    seat = await play_round(still_server, code, 1, {ada: 3, bob: 2, cy: 1})
    assert (await record_of(still_server, seat.race))["commitment"] == commitments[2]
    assert await season_of(ada, club) == [("Ada", 1, 110, 1), ("Bob", 2, 60, 1), ("Cy", 3, 10, 1)]
