"""What every `samedeal` command does with a mistake, and the rules, which need no server."""

import pytest

from tests.support.client_command import run, run_process


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["join", "nope", "-n", "Ada"], "There is no room 'NOPE'"),
        (["watch", "?!?"], "neither a room code nor a link"),
        (["play", "ger"], "could be german, german-redeal"),
        (["play", "--seed", ""], "A seed cannot be empty"),
        (["play", "--seed", "  "], "or only spaces"),
        (["play", "--seed", "x" * 257], "at most 256 characters"),
        (["leave", "K7QP2M"], "You have no seat in room K7QP2M"),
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
    ids=lambda value: " ".join(value)[:30] if isinstance(value, list) else "",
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


@pytest.mark.slow
async def test_a_real_process_ends_a_mistake_as_the_test_process_does(server):
    assert await run_process(server, "play", "ger") == await run(server, "play", "ger")


async def test_rules_need_no_server(server):
    await server.stop()
    ran = await run(server, "rules", "double", "Château")
    assert "The Aces start on the foundations" in ran.out
