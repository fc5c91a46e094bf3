"""What the line mode says of people who go, and of a room that closes."""

from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.commentary import Commentary
from tests.support.lines import GERMAN_WIN
from tests.support.sdk_races import begin, send_all


def listen(client, room):
    commentary, said = Commentary(client, room, Charset(), links=False), []
    client.on_change(lambda: said.extend(commentary.news()))
    said.extend(commentary.news())
    return said


async def test_it_tells_who_is_away_who_is_host_and_that_the_result_can_be_claimed(still_server):
    ada, bob = await still_server.client("Ada"), await still_server.client("Bob")
    (_, room), (_, race) = await begin(GERMAN_WIN, bob, ada)
    said = listen(ada, room)
    await race.done()
    await bob.__aexit__()
    await ada.until(lambda: "Bob is disconnected." in said)
    still_server.clock.advance(30)
    await ada.until(lambda: race.can_claim)
    assert [line[:20] for line in said[-3:]] == [
        "Bob is away.",
        "You are now the host",
        "Everybody still play",
    ]
    await race.claim()
    assert [row.status for row in await race.result()] == ["done", "timeout"]


async def test_a_winner_who_was_deleted_keeps_a_name_and_a_tally(server):
    ada, bob = await server.client("Ada"), await server.client("Bob")
    (_, room), (rival, race) = await begin(GERMAN_WIN, bob, ada)
    said = listen(ada, room)
    await send_all(rival, GERMAN_WIN.moves[:3])
    await bob.account.delete("Bob")
    await ada.until(lambda: len(room.state.players) == 1)
    await race.done()
    await ada.until(lambda: room.state.phase == "finished")
    assert said[-4] == "(former player) wins. You came 2nd."
    assert said[-2].endswith("stopped     1")
