"""The `samedeal` command, as a process."""

import asyncio
import json
import re
import signal
import sys

import pytest

from tests.support.boards import ROOT
from tests.support.client_command import (
    finish,
    on_a_terminal,
    output,
    read_until,
    run,
    script,
    started,
)
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN
from tests.support.sdk_races import begin, send_all

ALONE = ("--seats", "1", "--countdown", "0", "--name", "Ada")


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
async def test_a_script_saved_on_windows_plays_in_ascii_under_the_c_locale(server, encoding):
    typed = "d\r\nW 2\r\n\r\n# a note\r\n4>1\r\n".encode(encoding)
    flags = ("--seed", GERMAN_WIN.seed, *ALONE)
    ran = await run(server, "play", "German", *flags, typed=typed, LC_ALL="", LANG="C", LC_CTYPE="")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.isascii()
    assert re.search(r"(?s)Drew QH.*Played w-2.*Played 4-1.*You reached 9 of 104", ran.out)


async def test_a_bad_move_in_a_script_is_one_sentence_and_a_failing_exit(server):
    ran = await run(server, "play", "--seed", GERMAN_WIN.seed, *ALONE, typed=b"1 2\n4 1\n")
    assert (ran.status, ran.err) == (1, "4♠ cannot go on J♦: pile 2 needs a Queen.\n")
    assert "Played 4-1" in ran.out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["join", "nope", "-n", "Ada"], "There is no room 'NOPE'"),
        (["watch", "?!?"], "neither a room code nor a link"),
        (["play", "ger"], "could be german, german-redeal"),
        (["play", "--seed", ""], "A seed cannot be empty"),
        (["rooms", "-s", "ftp://x"], "is not a server address"),
        (["verify", "missing.json"], "Cannot read missing.json: no such file"),
        (["verify", "nosuchrace"], "There is no race 'nosuchrace'"),
        (["leaderboard", "--day", "2999-01-01"], "is in the future"),
        (["leaderboard", "--cursor", "x"], "not a cursor"),
        (["daily", "--day", "the 5th"], "is not a day"),
        (["profile", "Nobody"], "Nobody"),
        (["play", "--quick", "--seats", "3"], "fixed options"),
        (["account", "link"], "You have no account on this server"),
        (["account", "sign-in", "22222-22222"], "wrong, used or out of date"),
        (["verify", "-"], "Cannot read standard input. It is empty"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
async def test_a_mistake_gets_one_line_and_a_failing_exit(server, args, message):
    ran = await run(server, *args)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert message in ran.err


@pytest.mark.parametrize("args", [["play"], ["verify", "abcdefghjkmnpq"]], ids=lambda args: args[0])
async def test_a_server_that_is_down_gets_one_line(server, args):
    await server.stop()
    ran = await run(server, *args)
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert ran.err.endswith("no server is running there.\n")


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


async def test_a_dumb_terminal_gets_lines_and_no_escape_codes(server):
    args = ("play", "--seed", GERMAN_WIN.seed, *ALONE)
    async with on_a_terminal(server, *args, TERM="dumb") as (process, screen, type_):
        seen = await read_until(screen, "Stock: 96")
        type_("oops\nd\nquit\n")
        seen += await read_until(screen, "Replay: ")
        assert (await finish(process)).status == 0
    assert "Drew Q♥" in seen
    assert "\x1b" not in seen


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


async def test_rooms_lists_the_public_ones(server):
    ada = await server.client("=1+1")
    room = await ada.create("chateau", deal="shuffled")
    await ada.create("german", deal="shuffled", private=True)
    _, line = (await run(server, "rooms")).out.splitlines()
    assert line.split() == [room.code, "chateau", "1/2", "lobby", "0", "=1+1"]


async def test_rules_need_no_server(server):
    await server.stop()
    ran = await run(server, "rules", "double", "Château")
    assert "The Aces start on the foundations" in ran.out


async def test_verify_reads_a_link_an_id_a_pipe_and_a_file_alike(server, tmp_path):
    _, (race,) = await begin(CHATEAU_WIN, await server.client("Zoë"))
    link = f"http://{server.address}/api/races/{race.id}"
    assert "still running" in (await run(server, "verify", link)).err
    await send_all(race, CHATEAU_WIN.moves)
    body = (await server.get(f"/api/races/{race.id}"))[2]
    record, file = json.loads(body), tmp_path / "race.json"

    online = [await run(server, "verify", source) for source in (link, race.id)]
    await server.stop()
    file.write_text(json.dumps(record, indent=2), "utf-16", newline="\r\n")
    saved = await run(server, "verify", file, "--commitment", race.commitment.upper())

    assert (saved.status, saved.err) == (0, "")
    assert saved.out.startswith("The record holds: Chateau")
    assert [*online, await run(server, "verify", "-", typed=body)] == [saved] * 3
    other = await run(server, "verify", file, "--commitment", "0" * 64)
    assert (other.status, "not the one that you gave" in other.err) == (1, True)

    record["players"][0]["moves"][2][1] = "1-7"
    false = await run(server, "verify", "-", typed=json.dumps(record).encode())
    assert (false.status, false.out) == (1, "")
    assert false.err.startswith("The record does not hold. Player 'Zoë', move 3 ('1-7'): ")


async def test_the_bot_in_the_manual_plays_a_race(server, tmp_path):
    page = (ROOT / "docs" / "sdk.md").read_text("utf-8")
    (tmp_path / "bot.py").write_text(re.search(r"(?s)```python\n(.*?)```", page)[1])
    ada = await server.client("Ada")
    room = await ada.create("german", seed=GERMAN_WIN.seed, countdown_s=0)
    await room.ready()
    async with started(server, tmp_path / "bot.py", room.link, program=sys.executable) as bot:
        race = await room.next_race()
        await race.done()
        ran = await finish(bot)
    best = (await race.result())[0]
    assert (ran.status, ran.err) == (0, "")
    assert (best.bot, best.score > 30) == (True, True)
    assert ran.out.startswith(f"1 {best.name} {best.score}\n")


async def test_with_no_server_a_bot_race_starts_its_own_and_leaves_a_record(server, tmp_path):
    await server.stop()
    # The default port may be in use on this machine, so the default is moved to a closed one.
    main = (
        "from samedeal_client.terminal import cli; "
        "from samedeal_client.terminal.commands import options; "
        f"options.DEFAULT_SERVER = '{server.address}'; cli.main()"
    )
    flags = ("play", "chateau", "--bot", "--seed", CHATEAU_WIN.seed, "--countdown", "0")
    typed = script(CHATEAU_WIN.moves)
    out = await output(
        server, "-c", main, *flags, program=sys.executable, typed=typed, SAMEDEAL_SERVER=""
    )
    assert re.search(r"(?s)You win.*House Medium \(bot\)", out)
    assert "holds" in await output(server, "verify", tmp_path / "home" / "last-race.json")


async def test_a_finished_race_can_be_replayed_analysed_and_raced_again(server):
    flags = ("chateau", "--seed", CHATEAU_WIN.seed, *ALONE)
    out = await output(server, "play", *flags, typed=script(CHATEAU_WIN.moves[:4]))
    link = re.search(r"Replay: (\S+)", out)[1]
    assert re.search(r"(?s)Ada: 9-7, 0/52.*Ada: 6-f, 1/52", await output(server, "replay", link))
    assert json.loads(await output(server, "analyse", link, "--json"))["finding"] == "winnable"
    again = ("--from-race", link, "--countdown", "0", "--name", "Bob")
    out = await output(server, "play", *again, typed=script(CHATEAU_WIN.moves))
    assert re.search(r"(?s)Bob +52/52.*Ada.*ghost", out)
