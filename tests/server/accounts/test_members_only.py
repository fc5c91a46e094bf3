import json
from datetime import UTC, datetime

import pytest

from samedeal_server.commands.flags import read_blocked_names
from tests.support.clocks import HandClock
from tests.support.clubs import found_club
from tests.support.contestants import DAY_S
from tests.support.parties import code_of
from tests.support.server_command import operate


@pytest.mark.across_nodes
async def test_registering_takes_an_invite_and_a_banned_watcher_is_cut_off(new_server):
    options = {"members_only": True, "site_name": "Riverside", "notice": "Thursdays"}
    clock = HandClock(datetime.now(UTC).isoformat())  # The command goes by the true time.
    async with await new_server(clock=clock, **options) as server:
        info = json.loads((await server.get("/api/info"))[2])
        assert (info["site_name"], info["notice"]) == ("Riverside", None)
        old, new = [(await operate(server, "invite")).split()[3] for _ in range(2)]
        ada, bob = await server.wire(), await server.wire()
        assert await code_of(ada, "hello", name="Ada") == "forbidden"
        assert await code_of(ada, "hello", name="Ada", invite=old) == "unauthorized"
        assert (await ada.ok("hello", name="Ada", invite=new))["server"]["notice"] == "Thursdays"
        assert await code_of(ada, "create_club", name="Riverside") == "forbidden"
        await operate(server, "moderator", "Ada")
        _, invite = await found_club(ada)
        server.clock.advance(8 * DAY_S)
        assert await code_of(bob, "hello", name="Bob", invite=new) == "unauthorized"
        token = (await bob.ok("hello", name="Bob", invite=invite))["token"]
        assert (await server.get("/api/rooms", token=token))[0] == 200
        await ada.ok("ban", player="Bob")
        server.clock.advance(2)
        await bob.socket.wait_closed()
        assert (await server.get("/api/rooms", token=token))[0] == 403


async def test_blocked_names_are_refused_however_they_are_written(new_server, tmp_path):
    file = tmp_path / "blocked.txt"
    file.write_text("# Staff\r\n admin* \r\n\r\nClub Secretary\r\n*\r\n", "utf-8-sig")
    async with await new_server(blocked_names=read_blocked_names(str(file))) as server:
        wire = await server.wire()
        for name in ("ADMIN", "Admin 2", "\u0430dmin", "club-secretary"):
            assert "not allowed" in (await wire.refused("hello", name=name))["message"]
        assert (await wire.hello("Badminton"))["player"]["name"] == "Badminton"
