"""An argument of another type than the SDK asks for gives what was meant, or a clear error."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from samedeal_client import Client, SamedealError
from tests.support.lines import CHATEAU_WIN
from tests.support.sdk_races import begin

pytestmark = pytest.mark.usefixtures("quick_deals")

CUP = ("Cup", "chateau", "rounds")
BERLIN = ZoneInfo("Europe/Berlin")


async def test_a_start_is_a_datetime_in_any_zone_or_in_none_or_iso_text(server):
    ada = await server.client("Ada")
    start = datetime.now(UTC).replace(microsecond=0) + timedelta(days=2)
    in_berlin, local = start.astimezone(BERLIN), start.astimezone().replace(tzinfo=None)
    for given in (start, in_berlin, local, in_berlin.isoformat(), str(start)):
        made = await ada.create_tournament(*CUP, starts_at=given)
        assert datetime.fromisoformat(made.view.starts_at) == start


async def test_a_start_that_names_no_moment_is_refused_with_the_cause(server):
    ada = await server.client("Ada")
    made = await ada.create_tournament(*CUP)
    for given, why in [
        ("tomorrow", "is not a date and time"),
        ("", "is not a date and time"),
        ("2027-01-07", "has no offset"),
        (date(2027, 1, 7), "not date"),
        (timedelta(), "not timedelta"),
        (1_800_000_000, "not int"),
        (datetime(2027, 3, 28, 2, 30, tzinfo=BERLIN), "the clocks go forward"),
    ]:
        with pytest.raises(SamedealError, match=why):
            await ada.create_tournament(*CUP, starts_at=given)
        with pytest.raises(SamedealError, match=why):
            await made.edit(starts_at=given)


async def test_other_arguments_of_the_wrong_type_are_refused_and_the_client_goes_on(server):
    ada = await server.client("Ada")
    club, room = await ada.create_club("Hill"), await ada.create("chateau")
    weekly = {"weekday": "thursday", "time": "19:30"}
    for call, why in [
        (ada.create_tournament(*CUP, open_s=timedelta(days=2)), "`open_s` cannot be a timedelta"),
        (ada.create("chateau", limit_s="15m"), "`limit_s`: expected `int`"),
        (ada.join(room), "is a str, not Room"),
        (ada.tournament(None), "is a str, not NoneType"),
        (club.schedule(*CUP, **weekly, zone=BERLIN), "wrong type.*ZoneInfo"),
    ]:
        with pytest.raises(SamedealError, match=why):
            await call
    await ada.ping()


async def test_a_move_that_is_not_text_is_refused_and_the_race_goes_on(server):
    _, (race,) = await begin(CHATEAU_WIN, await server.client("Ada"))
    with pytest.raises(SamedealError, match="not tuple"):
        await race.move((3, 7))
    assert (await race.move(CHATEAU_WIN.moves[0])).seq == 1


def test_a_client_refuses_a_server_or_a_patience_of_the_wrong_type():
    with pytest.raises(SamedealError, match="not int"):
        Client(8765)
    with pytest.raises(SamedealError, match="number of seconds"):
        Client(patience_s="60")
