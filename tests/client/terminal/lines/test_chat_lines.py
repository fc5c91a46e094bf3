"""Chat, hosting with no seat and watching the best race, in the line mode."""

import re

import pytest

from samedeal_client import Address
from samedeal_client.terminal.identity.sign_in import signed_in
from tests.support.client_command import finish, read_until, run, started
from tests.support.lines import GERMAN_WIN
from tests.support.sdk_races import begin


async def test_a_script_speaks_reports_and_mutes_and_the_mute_is_remembered(server):
    bob = await server.client("Bob: B")
    room = await bob.create("german", seats=3)
    await room.chat.say("[b]hi")
    typed = b"say Hello\nemote Good luck!\nemote boo\n"
    typed += b"report bob: b: rude\nsilence Bob: B\nmute bob: b\n"
    ran = await run(server, "join", room.code, "--name", "Ada", typed=typed)
    assert re.search(r"(?s)Bob: B says: \[b]hi\n.*report of what bob: b said.*is muted", ran.out)
    assert re.fullmatch(r"There is no emote .boo.: try good luck.*\nOnly the host.*\n", ran.err)
    await bob.ping()
    assert [line.text or line.emote for line in room.chat.lines[1:]] == ["Hello", "good_luck"]

    again = await run(server, "join", room.code, typed=b"unmute Bob: B\n")
    assert "says" not in again.out.partition("no longer muted")[0].replace("Ada says", "")
    async with signed_in(Address.parse(server.address), "Ada") as ada:
        assert ada.muted == set()


@pytest.mark.slow
async def test_a_host_with_no_seat_casts_while_watch_goes_from_race_to_race(server):
    ada, bob = await server.client("Ada"), await server.client("Bob")
    flags = ("--no-seat", "--seats", "1", "--seed", GERMAN_WIN.seed, "--countdown", "0", "-n", "Cy")
    async with started(server, "play", *flags) as cy, started(server, "watch") as eve:
        cy.stdin.write(b"caster Cy\n")
        told = await read_until(cy.stdout, "Cast by Cy")
        room = await ada.join(re.search(r"/#/overlay/(\w+)", told)[1])
        await room.ready()
        race = await room.next_race()
        await read_until(eve.stdout, "Go!")
        await race.move("draw")
        await read_until(cy.stdout, "Ada: draw Q♥")
        (second,), _ = await begin(GERMAN_WIN, bob)
        await race.done()
        await read_until(eve.stdout, f"Room {second.code}")
        assert (await finish(cy)).status == 0
    await ada.until(lambda: room.state.host == ada.player.id)
