"""The commands that open, join and list rooms."""

from tests.support.client_command import (
    run,
)


async def test_rooms_lists_the_public_ones(server):
    ada = await server.client("=1+1")
    room = await ada.create("chateau", deal="shuffled")
    await ada.create("german", deal="shuffled", private=True)
    _, line = (await run(server, "rooms")).out.splitlines()
    assert line.split() == [room.code, "chateau", "1/2", "lobby", "0", "=1+1"]
