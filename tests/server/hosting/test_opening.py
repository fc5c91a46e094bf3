"""A change to an account reaches a room that is still being stored."""

import pytest

from samedeal_server.hosting.committer import Committer
from samedeal_server.room.journal import ClaimAttempt


@pytest.mark.usefixtures("quick_deals")
async def test_a_daily_that_opens_as_its_player_is_deleted_does_not_wait_for_them(
    still_server, monkeypatch
):
    ada, store = await still_server.wire("Ada"), Committer.store
    other_device = await still_server.wire(token=ada.token)

    async def store_slowly(self, room, writes):
        receipt = await store(self, room, writes)
        if any(isinstance(write, ClaimAttempt) for write in writes):
            await other_device.ok("delete_account", name="Ada")
        return receipt

    monkeypatch.setattr(Committer, "store", store_slowly)
    await ada.ask("daily", game="chateau")
    assert len(still_server.parts.core.directory) == 0
