"""Entering and leaving a room, with the command as a real process."""

import re
import signal
import sys

import pytest

from tests.support.client_command import (
    ALONE,
    finish,
    on_a_terminal,
    output,
    read_until,
    run,
    run_process,
    script,
    started,
)
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN

pytestmark = pytest.mark.slow


async def test_an_interrupt_keeps_the_seat_and_says_how_to_return(server):
    async with started(server, "play", "--seed", GERMAN_WIN.seed, *ALONE) as process:
        process.stdin.write(b"d\n")
        await read_until(process.stdout, "Drew")
        process.send_signal(signal.SIGINT)
        await process.wait()
        ran = await finish(process)
    assert ran.status == 130
    back = await run(server, *ran.err.splitlines()[-1].split()[1:], typed=b"w 2\n")
    assert "Played w-2. Progress 9/104." in back.out


async def test_the_full_screen_plays_on_a_real_terminal_without_colour(server):
    args = ("play", "--seed", GERMAN_WIN.seed, *ALONE)
    env = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "1"}
    async with on_a_terminal(server, *args, **env) as (process, screen, type_):
        drawn = await read_until(process.stderr, "1/13")  # Textual draws on standard error.
        type_("dw2qq")
        assert (await finish(process)).status == 0
        await read_until(screen, "9/104")
    colours = re.findall(r"[34]8;2;(\d+);(\d+);(\d+)", drawn)
    assert colours
    assert all(red == green == blue for red, green, blue in colours)


async def with_no_server(server, *args, typed=b""):
    # The default port may be in use on this machine, so the default is moved to a closed one.
    main = (
        "from samedeal_client.terminal import cli; "
        "from samedeal_client.terminal.commands import options; "
        f"options.DEFAULT_SERVER = '{server.address}'; cli.main()"
    )
    return await run_process(
        server, "-c", main, *args, typed=typed, program=sys.executable, SAMEDEAL_SERVER=""
    )


async def test_with_no_server_a_half_played_practice_game_is_kept_until_it_is_given_up(server):
    await server.stop()
    flags = ("practice", "german", "-n", "Ada")
    first = await with_no_server(server, *flags, "--seed", GERMAN_WIN.seed, typed=b"d\nquit\n")
    assert first.err.splitlines()[-1] == "  samedeal practice german --name Ada"
    back = await with_no_server(server, "practice", typed=b"w 2\n")
    assert "Played w-2. Progress 9/104." in back.out
    other = await with_no_server(server, *flags, "--seed", GERMAN_WIN.seed, typed=b"d\ndone\n")
    assert "earlier game is kept" in other.err
    assert "9/104" in (await with_no_server(server, *flags, typed=b"standings\n")).out
    assert "9/104" not in (await with_no_server(server, *flags, "--new", typed=b"standings\n")).out


async def test_with_no_server_a_bot_race_starts_its_own_and_leaves_a_record(server, tmp_path):
    await server.stop()
    flags = ("play", "chateau", "--bot", "--seed", CHATEAU_WIN.seed, "--countdown", "0")
    status, out, err = await with_no_server(server, *flags, typed=script(CHATEAU_WIN.moves))
    assert (status, err) == (0, "")
    assert re.search(r"(?s)You win.*House Medium \(bot\)", out)
    assert "holds" in await output(server, "verify", tmp_path / "home" / "last-race.json")


async def test_an_interrupt_in_a_lobby_keeps_the_seat_until_the_player_leaves(server):
    room = await (await server.client("Bob")).create("german", deal="shuffled")
    async with started(server, "join", room.code, "-n", "Ada") as process:
        await read_until(process.stdout, "Ada is ready")
        process.send_signal(signal.SIGINT)
        await process.wait()
        told = (await finish(process)).err.splitlines()
    assert told[0] == "Your seat is kept. Give it up with:"
    assert await output(server, *told[1].split()[1:]) == f"You left room {room.code}.\n"
