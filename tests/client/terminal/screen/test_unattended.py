"""A full screen at which nobody is sitting when the cards appear."""

import pytest
from msgspec.structs import replace

from samedeal_client.terminal.screen.controls import Controls
from tests.support.lines import CHATEAU_WIN
from tests.support.sdk_races import begin


@pytest.mark.parametrize(("kind", "moves"), [("quick", False), ("friendly", True)])
async def test_no_card_goes_home_by_itself_to_begin_a_quick_match(server, kind, moves):
    client = await server.client("Ada")
    (room,), (race,) = await begin(CHATEAU_WIN._replace(seed="qa1"), client)
    assert race.board.safe_move()
    room.state = replace(room.state, kind=kind)

    Controls(client, room, lambda: None, auto_home=True).notice_changes()
    await client.ping()

    assert bool(race.board.progress) == moves
