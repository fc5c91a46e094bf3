import asyncio
import itertools
import signal
from contextlib import suppress

from websockets import ConnectionClosed

from tests.support.forks import ForkedServer
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, body, column, players, record_of, seat_after
from tests.support.rigs import rows_in
from tests.support.wires import begin_race, play

MOVES = GERMAN_WIN.moves


async def race_until_killed(server, wires, race, acknowledged, kill_at):
    """Everybody plays on, some moves ahead of the replies, until one has `kill_at` of them."""
    far_enough = asyncio.Event()

    async def run(wire, ahead):
        replies, waiting = acknowledged[wire.id], []
        with suppress(ConnectionClosed):
            for seq, move in itertools.islice(enumerate(MOVES[:-1], 1), len(replies), None):
                waiting.append(await wire.send("move", race=race, seq=seq, move=move))
                if len(waiting) > ahead:
                    replies.append(body(await wire.reply(waiting.pop(0))))
                if len(replies) >= kill_at:
                    far_enough.set()

    async with asyncio.TaskGroup() as racers:
        for ahead, wire in enumerate(wires):
            racers.create_task(run(wire, ahead))
        await far_enough.wait()
        await server.kill()
    assert server.process.returncode == -signal.SIGKILL


async def test_kill_9_loses_no_acknowledged_move_and_the_result_is_stored_once(tmp_path):
    async with ForkedServer(tmp_path / "samedeal.db", "--no-rate-limits") as server:
        wires = await players(server, 4)
        _, race = await begin_race(*wires, **GERMAN)
        acknowledged = {wire.id: [] for wire in wires}

        for kill_at in (60, 170):
            await race_until_killed(server, wires, race, acknowledged, kill_at)
            await server.start()
            wires = [await server.wire(token=wire.token) for wire in wires]
            for wire in wires:
                board = await wire.event("board", race=race)
                assert board["seq"] >= len(acknowledged[wire.id]) > 0
                assert board["piles"] == seat_after(GERMAN_WIN, board["seq"]).board.piles

        for wire in wires:
            replies = list(map(body, await play(wire, race, MOVES)))
            assert replies[: len(acknowledged[wire.id])] == acknowledged[wire.id]
        result = await wires[0].event("result")
        await server.kill()
        await server.start()

        rows = (await record_of(server, race))["players"]
        assert column(rows, "player", "time_ms") == column(result["standings"], "player", "time_ms")
        for row in rows:
            times, moves = zip(*row["moves"], strict=True)
            assert (row["status"], list(moves), list(times)) == ("won", MOVES, sorted(times))
        assert [rows_in(server, table) for table in ("races", "results", "journal")] == [1, 4, 0]
