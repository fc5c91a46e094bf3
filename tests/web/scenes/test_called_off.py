"""A quick match in which nobody moved, as the browser shows it afterwards."""

from tests.support.contestants import meet
from tests.support.parties import players
from tests.support.visitor import IN_BROWSER, returning

pytestmark = IN_BROWSER


async def called_off(server):
    ada, bob = await players(server, 2)
    match = await meet(server, ada, bob)
    for wire in (ada, bob):
        await wire.ok("done", race=match.race)
    return match, ada, bob


async def test_its_replay_says_that_it_was_called_off(visit, still_server):
    match, _, _ = await called_off(still_server)
    visitor = await visit(still_server, f"#/replay/{match.race}")
    await visitor.sees("The match was called off")


async def test_a_rival_who_asks_for_a_rematch_can_be_answered(visit, still_server):
    match, ada, bob = await called_off(still_server)
    visitor = await visit(still_server, f"r/{match.room}", saved=returning(ada))
    await visitor.sees("The match is off")

    await bob.ok("ready", room=match.room)

    await visitor.sees("Ready for a rematch")
    await visitor.click("Rematch")
    await bob.event("room", phase="countdown", races=1)
