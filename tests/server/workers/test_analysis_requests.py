import asyncio
import json

import pytest

from samedeal_protocol import GAMES, shuffle
from samedeal_server.base.limits import Limits
from samedeal_server.solvers.lines import wins
from samedeal_server.workers.worker import Worker
from tests.support.clocks import HandClock
from tests.support.lines import CHATEAU_WIN
from tests.support.parties import body, code_of, players
from tests.support.server_command import run_in_process
from tests.support.servers import LocalServer
from tests.support.wires import begin_race, play

CHATEAU = GAMES["chateau"]
# The deal can be won, but not after the last of these moves.
BLUNDER = "slip-12", ["9-4", "5-3", "11-5", "9-8", "8-7", "7-8", "9-6", "2-7"]


async def raced(ada, bob, seed, moves):
    _, race = await begin_race(ada, bob, game="chateau", seed=seed)
    await play(ada, race, moves)
    for wire in (ada, bob):
        await wire.ok("done", race=race)
    return race


@pytest.mark.slow
async def test_a_player_learns_the_losing_move_and_a_line_that_wins(still_server):
    ada, bob = await players(still_server, 2)
    seed, moves = BLUNDER
    race = await raced(ada, bob, seed, moves)
    stranger = await still_server.wire()

    mine, theirs, untouched = await asyncio.gather(
        ada.ok("analyse", race=race),
        stranger.ok("analyse", race=race, player="ADA"),
        bob.ok("analyse", race=race),
    )

    assert body(mine) == body(theirs)
    assert (mine["finding"], mine["move_number"], mine["move"]) == (
        "mistake",
        len(moves),
        moves[-1],
    )
    assert wins(CHATEAU, shuffle(CHATEAU, seed), moves[: mine["line_from"] - 1] + mine["line"])
    assert (untouched["finding"], untouched["line_from"]) == ("winnable", 1)
    assert await code_of(stranger, "analyse", race=race) == "bad_request"
    assert await code_of(stranger, "analyse", race=race, player="Cy") == "not_found"


async def test_neither_a_running_race_nor_german_is_analysed(still_server):
    ada = await still_server.wire("Ada")
    _, running = await begin_race(ada, game="chateau")
    _, german = await begin_race(ada)
    await ada.ok("done", race=german)

    assert await code_of(ada, "analyse", race=running) == "forbidden"
    assert "Only Chateau" in (await ada.refused("analyse", race=german))["message"]


@pytest.mark.slow
async def test_the_queue_is_bounded_and_holds_up_no_other_request(tmp_path):
    limits = Limits(analysis_jobs=1)
    async with LocalServer(tmp_path / "s.db", clock=HandClock(), limits=limits) as server:
        ada, bob = await players(server, 2)
        race = await raced(ada, bob, CHATEAU_WIN.seed, CHATEAU_WIN.moves)

        first = await ada.send("analyse", race=race)

        assert await code_of(ada, "analyse", race=race, player="Bob") == "rate_limited"
        assert (await ada.reply(first))["finding"] == "won"
        await ada.ok("analyse", race=race, player="Bob")


async def test_a_class_that_reviews_together_is_served_before_one_who_asks_for_more(
    still_server, monkeypatch
):
    keen, *others = pupils = [await still_server.wire(f"Pupil {n}") for n in range(30)]
    _, race = await begin_race(*pupils, game="chateau")
    for wire in pupils:
        await wire.ok("done", race=race)
    finished, run = asyncio.Semaphore(0), Worker.run

    async def when_let(*details, **options):
        await finished.acquire()
        return await run(*details, **options)

    monkeypatch.setattr(Worker, "run", when_let)
    analyses = [await keen.send("analyse", race=race, player=wire.id) for wire in pupils]
    await keen.ok("ping")
    reviews = [await wire.send("review", race=race) for wire in others]
    for wire in others:
        await wire.ok("ping")

    for _ in range(len(others) + 10):
        finished.release()

    for wire, id in zip(others, reviews, strict=True):
        assert (await wire.reply(id))["type"] == "ok"
    for _ in analyses:
        finished.release()
    assert {(await keen.reply(id))["type"] for id in analyses} == {"ok"}


async def test_solve_prints_a_line_that_wins():
    _, said = await run_in_process("solve", "Château", "--seed", CHATEAU_WIN.seed, "--json")
    found = json.loads(said)
    assert found["verdict"] == "won"
    assert wins(CHATEAU, shuffle(CHATEAU, CHATEAU_WIN.seed), found["moves"])


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["chateau-double", "--seed", "wall-28"], 0, "Lost: none of its"),
        (["german", "--seed", "x", "--budget", "5", "--json"], 0, '"unknown", "moves": []'),
        (["klondike", "--seed", "x"], 1, "There is no game 'klondike'"),
    ],
)
async def test_solve_tells_a_proof_from_a_search_that_ran_out(args, status, words):
    code, said = await run_in_process("solve", *args)
    assert code == status
    assert words in said
