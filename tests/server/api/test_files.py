import csv
import io
import json

import pytest
import vobject

from tests.support.parties import body, column
from tests.support.tournaments import organise, play_round, view_of

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.parametrize("name", ["=1+1", "<b>", 'a,b;"c"', "a\\n;=1"])
async def test_a_name_stays_text_in_the_table_and_the_calendar(still_server, name):
    wire = await still_server.wire(name)
    options = {"name": name, "deals": 1, "starts_at": "2026-03-01T13:00:30+01:00"}
    code = await organise(wire, "rounds", wire, **options)
    _, headers, body = await still_server.get(f"/api/tournaments/{code}.ics")
    event = vobject.readOne(body.decode()).vevent
    assert (headers["Content-Type"], event.summary.value) == ("text/calendar; charset=utf-8", name)
    await play_round(still_server, code, 1, {wire: 2})

    _, headers, body = await still_server.get(f"/api/tournaments/{code.lower()}.csv")

    (row,) = csv.DictReader(io.StringIO(body.decode()))
    assert row["name"] == name.replace("=", "'=")
    assert (row["rank"], row["points"], row["deal_1_score"]) == ("1", "0", "2")
    assert headers["Content-Disposition"] == f'attachment; filename="samedeal-{code}.csv"'
    for_excel = (await still_server.get(f"/api/tournaments/{code}.csv?bom=1"))[2].decode()
    assert for_excel.startswith("\ufeffrank,name,")
    assert ";=" not in for_excel


async def test_an_event_appears_with_its_time_and_keeps_its_id_when_moved(still_server):
    ada = await still_server.wire("Ada")
    code = await organise(ada, "rounds", deals=2, limit_s=600, break_s=60)

    async def calendar():
        return vobject.readOne((await still_server.get(f"/api/tournaments/{code}.ics"))[2].decode())

    assert "vevent" not in (await calendar()).contents
    events = []
    for start in ("2026-03-05T19:30+01:00", "2026-03-06T19:30+01:00"):
        await ada.ok("edit_tournament", tournament=code, starts_at=start)
        events.append((await calendar()).vevent)

    first, moved = events
    assert first.uid.value == moved.uid.value
    assert int(first.sequence.value) < int(moved.sequence.value)
    times = [moment.value.isoformat() for moment in (moved.dtstart, moved.dtend)]
    assert times == ["2026-03-06T18:30:00+00:00", "2026-03-06T18:51:00+00:00"]
    assert moved.url.value == f"http://{still_server.address}/t/{code}"


async def test_the_routes_show_an_onlookers_view_and_name_a_wrong_code(still_server):
    ada = await still_server.wire("Ada")
    code = await organise(ada, "rounds", ada)

    view = json.loads((await still_server.get(f"/api/tournaments/{code}"))[2])

    assert view == body(await view_of(await still_server.wire(), code))
    listed = json.loads((await still_server.get("/api/tournaments"))[2])["tournaments"]
    assert column(listed, "tournament", "entrants", "organiser_name") == [(code, 1, "Ada")]
    for ending in ("", ".csv", ".ics"):
        assert (await still_server.get(f"/api/tournaments/NONE{ending}"))[0] == 404
