"""Playing through pipes and on a dumb terminal."""

import asyncio
import re

import pytest

from tests.support.client_command import (
    ALONE,
    finish,
    on_a_terminal,
    read_until,
    run,
    run_process,
    script,
    started,
)
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN


@pytest.mark.slow
async def test_two_players_on_one_machine_race_through_pipes_while_a_third_watches(server):
    flags = ("--seed", CHATEAU_WIN.seed, "--countdown", "0", "--name", "Ada")
    async with started(server, "play", "Château", *flags) as ada:
        link = re.search(r"join (\S+)", await read_until(ada.stdout, r"join \S+\n"))[1]
        async with started(server, "watch", link) as eve:
            await read_until(eve.stdout, "Ada is here")
            code = link.rpartition("/")[2].lower()
            winner, loser, watcher = await asyncio.gather(
                finish(ada, script(CHATEAU_WIN.moves)),
                run(server, "join", code, "--name", "[bold]真", typed=b"9>7\ndone\n"),
                finish(eve),
            )
    assert [(each.status, each.err) for each in (winner, loser, watcher)] == [(0, "")] * 3
    assert "You win." in winner.out
    assert "Ada wins. You came 2nd." in loser.out
    assert "[bold]真: 9-7" in watcher.out
    assert re.search(r"1  Ada +52/52", watcher.out)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.slow
async def test_a_script_saved_on_windows_plays_in_ascii_under_the_c_locale(server, encoding):
    typed = "d\r\nW 2\r\n\r\n# a note\r\n4>1\r\n".encode(encoding)
    flags = ("--seed", GERMAN_WIN.seed, *ALONE)
    ran = await run_process(
        server, "play", "German", *flags, typed=typed, LC_ALL="", LANG="C", LC_CTYPE=""
    )
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.isascii()
    assert re.search(r"(?s)Drew QH.*Played w-2.*Played 4-1.*You reached 9 of 104", ran.out)


async def test_a_bad_move_in_a_script_is_one_sentence_and_a_failing_exit(server):
    ran = await run(server, "play", "--seed", GERMAN_WIN.seed, *ALONE, typed=b"1 2\n4 1\n")
    assert (ran.status, ran.err) == (1, "4♠ cannot go on J♦: pile 2 needs a Queen.\n")
    assert "Played 4-1" in ran.out


@pytest.mark.slow
async def test_a_dumb_terminal_gets_lines_and_no_escape_codes(server):
    args = ("play", "--seed", GERMAN_WIN.seed, *ALONE)
    async with on_a_terminal(server, *args, TERM="dumb") as (process, screen, type_):
        seen = await read_until(screen, "Stock: 96")
        type_("oops\nd\nquit\n")
        seen += await read_until(screen, "Replay: ")
        assert (await finish(process)).status == 0
    assert "Drew Q♥" in seen
    assert "\x1b" not in seen


async def test_a_ten_with_a_space_before_its_suit_is_a_card_and_not_a_call_for_a_hint(server):
    ran = await run(server, "play", "--seed", GERMAN_WIN.seed, *ALONE, typed=b"t h\n")
    assert ran.err == "10♥ is not on top of any pile.\n"
