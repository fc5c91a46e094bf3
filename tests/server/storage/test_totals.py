"""What a player's results add up to is stored, and follows every change to them."""

import random
import re

from samedeal_server.storage.engines.database import migrations
from samedeal_server.storage.moderation.moderation import Moderation
from tests.server.storage.test_store import ADA, BOB, CY, closing, place, store

__all__ = ["place", "store"]


def upgrade_step(beginning):
    """The statement by which a migration fills in what earlier releases did not store."""
    return re.search(f"^{beginning}[^;]*", "\n".join(migrations()), re.MULTILINE)[0]


async def outcomes(store, player):
    tally = (await store.races.tallies(player, private=True)).get("chateau")
    return tally and (tally.played, tally.wins, tally.losses, tally.ties)


async def test_a_void_gives_the_win_to_the_next_and_undoing_it_takes_that_back(store):
    await store.commit([closing("race", {ADA: 60, BOB: 30, CY: 0})])
    moderation = Moderation(store.db, 0)

    await moderation.void("race", "ada")
    assert [await outcomes(store, id) for id in ("ada", "bob")] == [None, (1, 1, 0, 0)]
    await moderation.void("race", "cy")
    assert await outcomes(store, "bob") == (1, 0, 0, 0)  # Nobody is left for him to beat.
    await moderation.unvoid("race", None)
    assert [await outcomes(store, id) for id in ("ada", "bob")] == [(1, 1, 0, 0), (1, 0, 1, 0)]


async def test_an_upgrade_counts_the_same_totals(store):
    chance = random.Random(1)
    for number in range(60):
        players = chance.sample([ADA, BOB, CY], chance.randint(1, 3))
        await store.commit([closing(str(number), {p: chance.choice((0, 30)) for p in players})])
        for player in players:
            if chance.random() < 0.3:
                await Moderation(store.db, 0).void(str(number), player.id)
    sql = "SELECT * FROM totals ORDER BY player"
    counted = await store.db.read(sql)
    assert all(row[-1] and row[-2] and row[-3] for row in counted)

    async with store.db.transaction() as tx:
        await tx.write("DELETE FROM totals")
        await tx.write(upgrade_step("INSERT INTO totals"))
    assert await store.db.read(sql) == counted
