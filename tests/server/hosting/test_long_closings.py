"""A long race's record is packed before its commit, and other races do not wait for that."""

import asyncio

import pytest

from samedeal_server.hosting import committer
from samedeal_server.storage.races import closing
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, players
from tests.support.rigs import asked_despite_a_failure, has_heard_nothing
from tests.support.wires import begin_race, play

MOVES = GERMAN_WIN.moves[:10]


@pytest.fixture
def may_pack(monkeypatch):
    allowed = asyncio.Event()

    async def pack_ahead(write):
        await allowed.wait()
        await closing.pack_ahead(write)

    monkeypatch.setattr(closing, "LONG_FROM_ENTRIES", len(MOVES))
    monkeypatch.setattr(committer, "pack_ahead", pack_ahead)
    yield allowed
    allowed.set()


@pytest.fixture
async def closing_race(still_server, may_pack):
    ada, bob, reader = await players(still_server, 3)
    (_, long), (_, short) = await begin_race(ada, **GERMAN), await begin_race(bob, **GERMAN)
    await play(ada, long, MOVES)
    await ada.drain()
    done = await ada.send("done", race=long)
    assert await has_heard_nothing(ada)
    return ada, bob, reader, long, short, done


async def test_other_races_go_on_and_a_reader_of_the_record_waits(closing_race, may_pack):
    ada, bob, reader, long, short, done = closing_race
    asked = await reader.send("record", race=long)

    await play(bob, short, MOVES[:2])
    assert await has_heard_nothing(ada)
    assert await has_heard_nothing(reader)
    may_pack.set()

    assert (await ada.reply(done))["status"] == "done"
    (seat,) = (await reader.reply(asked))["record"]["players"]
    assert [move for _, move in seat["moves"]] == list(MOVES)


async def test_a_commit_that_fails_meanwhile_leaves_the_long_race_open(
    still_server, closing_race, may_pack
):
    ada, bob, _, long, short, done = closing_race

    move = {"race": short, "seq": 1, "move": MOVES[0]}
    await asked_despite_a_failure(still_server, bob, "move", stored=False, **move)
    assert (await ada.reply(done))["code"] == "unavailable"
    may_pack.set()

    assert (await ada.event("board", race=long))["seq"] == len(MOVES)
    assert (await ada.ok("done", race=long))["status"] == "done"
