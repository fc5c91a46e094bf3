import json

import pytest

from samedeal_protocol import read_record, verify
from samedeal_server.base.limits import Limits
from tests.support.clocks import HandClock
from tests.support.contestants import DAY_S, beat, board_of, play_daily
from tests.support.parties import code_of, column, players, restart, snapshot
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play

pytestmark = pytest.mark.usefixtures("quick_deals")


async def signed_in(server, code):
    wire = await server.wire()
    reply = await wire.ok("hello", code=code)
    wire.id, wire.token = reply["player"]["id"], reply["token"]
    return wire


async def turned_away(server, **hello):
    return await code_of(await server.wire(), "hello", **hello)


async def test_a_link_code_signs_one_more_device_in_once(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada)
    code = (await ada.ok("link"))["code"]

    phone = await signed_in(still_server, f" {code.lower().replace('-', ' ')} ")

    assert phone.id == ada.id
    assert phone.token != ada.token
    await phone.event("board", race=race)
    assert await turned_away(still_server, code=code) == "unauthorized"
    assert await turned_away(still_server, token=code) == "unauthorized"
    assert sorted(column((await phone.ok("devices"))["devices"], "current")) == [False, True]


async def test_a_link_code_lapses_in_ten_minutes_or_when_another_is_made(still_server):
    ada = await still_server.wire("Ada")
    replaced, timely = [(await ada.ok("link"))["code"] for _ in range(2)]
    assert await turned_away(still_server, code=replaced) == "unauthorized"
    still_server.clock.advance(599)
    await signed_in(still_server, timely)

    late = (await ada.ok("link"))["code"]
    still_server.clock.advance(600)
    assert await turned_away(still_server, code=late) == "unauthorized"


async def test_a_sign_in_whose_reply_was_lost_can_be_sent_again(still_server):
    ada = await still_server.wire("Ada")
    hello = {"code": (await ada.ok("link"))["code"], "token": "t" * 32}
    for _ in range(2):
        assert (await (await still_server.wire()).ok("hello", **hello))["player"]["id"] == ada.id
    assert len((await ada.ok("devices"))["devices"]) == 2


async def test_a_recovery_key_works_at_any_time_until_it_is_replaced(still_server):
    ada = await still_server.wire("Ada")
    assert not (await ada.ok("devices"))["has_recovery_key"]
    key = (await ada.ok("recovery"))["code"]
    (ada,) = await restart(still_server, ada, outage_s=400 * DAY_S)

    assert [(await signed_in(still_server, key)).id for _ in range(2)] == [ada.id] * 2
    await ada.ok("recovery")
    assert await turned_away(still_server, code=key) == "unauthorized"


@pytest.mark.across_nodes
async def test_a_device_names_itself_for_the_others_to_see(still_server):
    ada = await still_server.wire("Ada")
    phone = await signed_in(still_server, (await ada.ok("link"))["code"])

    await phone.ok("name_device", name="  Firefox on Android ")

    for bad in ("", "x" * 41, "a\x1b[2J"):
        assert await code_of(phone, "name_device", name=bad) == "bad_request"
    devices = column((await ada.ok("devices"))["devices"], "current", "name")
    assert dict(devices) == {True: None, False: "Firefox on Android"}


async def test_each_change_of_devices_or_key_is_told_once(still_server):
    ada = await still_server.wire("Ada")

    async def told():
        return column(await ada.drain(), "type").count("account")

    key = (await ada.ok("recovery"))["code"]
    assert await told() == 1
    phone = await signed_in(still_server, key)
    assert await told() == 1
    for expected in (1, 0):
        await phone.ok("name_device", name="Phone")
        assert await told() == expected
    await ada.ok("revoke")
    assert await told() == 1


async def test_a_revoked_device_is_signed_out_at_once_and_for_good(still_server):
    ada = await still_server.wire("Ada")
    _, race = await begin_race(ada)
    phone = await signed_in(still_server, (await ada.ok("link"))["code"])
    pending = (await phone.ok("link"))["code"]

    await ada.ok("revoke")

    await phone.event("signed_out")
    assert await code_of(phone, "move", race=race, seq=1, move="draw") == "unauthorized"
    assert await turned_away(still_server, token=phone.token) == "unauthorized"
    assert await turned_away(still_server, token=phone.token, name="Eve") == "unauthorized"
    assert await turned_away(still_server, code=pending) == "unauthorized"
    await play(ada, race, ["draw"])


async def test_one_device_is_revoked_by_its_id_and_only_by_its_owner(still_server):
    ada, bob = await players(still_server, 2)
    key = (await ada.ok("recovery"))["code"]
    phone, tablet = [await signed_in(still_server, key) for _ in range(2)]
    (device,) = [each["id"] for each in (await phone.ok("devices"))["devices"] if each["current"]]

    assert await code_of(bob, "revoke", device=device) == "not_found"
    await ada.ok("revoke", device=device.upper())

    await phone.event("signed_out")
    assert len((await tablet.ok("devices"))["devices"]) == 2


async def test_past_the_limit_a_new_device_displaces_the_oldest(tmp_path):
    async with LocalServer(
        tmp_path / "s.db", clock=HandClock(), limits=Limits(devices=2)
    ) as server:
        ada = await server.wire("Ada")
        key = (await ada.ok("recovery"))["code"]
        for _ in range(2):
            server.clock.advance(1)
            newest = await signed_in(server, key)
        assert await turned_away(server, token=ada.token) == "unauthorized"
        assert len((await newest.ok("devices"))["devices"]) == 2


async def test_wrong_codes_are_limited_but_a_token_still_passes(tmp_path):
    limits = Limits(wrong_guesses_per_10_minutes=2)
    async with LocalServer(tmp_path / "s.db", clock=HandClock(), limits=limits) as server:
        ada = await server.wire("Ada")
        codes = [await turned_away(server, code="BBBBB-BBBBB") for _ in range(3)]
        assert codes == ["unauthorized", "unauthorized", "rate_limited"]
        assert (await server.wire(token=ada.token)).id == ada.id


@pytest.mark.slow
async def test_deleting_blanks_the_name_everywhere_and_leaves_rivals_alone(still_server):
    ada, bob = await still_server.wire("Adalovelace"), await still_server.wire("Bob")
    await play_daily(still_server, ada, 2)
    await play_daily(still_server, bob, 1)
    race = (await beat(still_server, ada, bob))["race"]
    ghostly, _ = await begin_race(bob, game="chateau", from_race=race, deal=None)
    rooms = (await bob.hello(token=bob.token))["rooms"]
    history, key = await bob.ok("history"), (await ada.ok("recovery"))["code"]
    assert await code_of(ada, "delete_account", name="Bob") == "bad_request"

    await ada.ok("delete_account", name="adalovelace")

    assert await turned_away(still_server, token=ada.token) == "unauthorized"
    assert await turned_away(still_server, code=key) == "unauthorized"
    assert await code_of(bob, "profile", player=ada.id) == "not_found"
    assert (await bob.ok("history"))["races"] == history["races"]
    assert column((await board_of(bob))["rows"], "rank", "name") == [(1, ""), (2, "Bob")]
    assert column((await board_of(bob, period="ratings"))["rows"], "name") == ["Bob"]
    record = read_record((await still_server.get(f"/api/races/{race}"))[2])
    verify(record)
    assert [row.name for row in record.players] == ["", "Bob"]
    assert ghostly in rooms
    for _ in range(2):
        shown = [await snapshot(still_server, room) for room in rooms]
        assert "Bob" in json.dumps(shown)
        assert "Adalovelace" not in json.dumps(shown)
        await restart(still_server)


async def test_a_deleted_name_is_held_for_30_days(still_server):
    await (await still_server.wire("Ada")).ok("delete_account", name="Ada")
    still_server.clock.wall_ms += 30 * DAY_S * 1000 - 1
    assert await turned_away(still_server, name="ADA") == "name_taken"
    still_server.clock.wall_ms += 1
    assert (await (await still_server.wire("Ada")).ok("history"))["races"] == []


async def test_deleting_mid_race_ends_the_seat_and_the_race_goes_on(still_server):
    ada, bob = await players(still_server, 2)
    _, race = await begin_race(ada, bob)
    await ada.ok("delete_account", name="Ada")
    await bob.ok("done", race=race)
    assert set(column((await bob.event("result"))["standings"], "name")) == {"", "Bob"}
