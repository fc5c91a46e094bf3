import pytest

from tests.support.clocks import HandClock
from tests.support.parties import code_of
from tests.support.server_command import operate


async def register(server, name, invite):
    wire = await server.wire()
    await wire.ok("hello", name=name, invite=invite)
    return wire


@pytest.mark.parametrize("way", ["joined", "only registered", "left", "the operator's"])
async def test_a_ban_ends_the_invites_that_the_player_knows_and_no_other(new_server, way):
    async with await new_server(clock=HandClock(), members_only=True) as server:
        operators = (await operate(server, "invite")).split()[3]
        ada = await register(server, "Ada", operators)
        await operate(server, "moderator", "Ada")
        club, other = [await ada.ok("create_club", name=name) for name in ("One", "Other")]
        known = operators if way == "the operator's" else club["invite"]
        bob = await register(server, "Bob", operators if way == "left" else known)
        if way in ("joined", "left"):
            await bob.ok("join_club", invite=known)
        if way == "left":
            await bob.ok("leave_club", club=club["club"])
        await ada.ok("ban", player="Bob")
        assert (
            await code_of(await server.wire(), "hello", name="Rob", invite=known) == "unauthorized"
        )
        await register(server, "Cy", other["invite"])
        await register(server, "Di", (await ada.ok("club", club=club["club"]))["invite"])
