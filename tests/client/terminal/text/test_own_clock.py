from samedeal_client.terminal.text import results, wording
from samedeal_client.terminal.text.charset import Charset
from tests.support.lines import GERMAN_WIN
from tests.support.rigs import earn_credit
from tests.support.sdk_races import begin


async def test_a_racer_is_shown_their_own_time_and_lag_and_then_their_credit(still_server):
    wire = await still_server.wire("Ada")
    client = await still_server.client(token=wire.token)
    (room,), (race,) = await begin(GERMAN_WIN, client, limit_s=900)
    still_server.clock.advance(60)
    await earn_credit(still_server, wire, race.id, round_trip_ms=250, draws=8)
    await client.join(room.code)  # This brings the room's clock, which was moved by hand.

    assert (race.credit_ms, race.lag_ms) == (2000, 250)
    assert round(900 - race.time_left - race.own_time, 1) == 2
    assert wording.own_clock(race).endswith(", lag 250 ms")
    await race.done()
    await race.result()
    assert "0:00.0 (+2.0)" in results.table(room, race, Charset())[1]
    assert "do not count" in results.aftermath(client, room, race, links=False)[0]
