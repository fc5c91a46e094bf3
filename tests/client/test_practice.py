"""Strategies, practice, hints and reviews through the SDK."""

import pytest

from samedeal_client import Refused
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN
from tests.support.sdk_races import begin, board_after

pytestmark = pytest.mark.usefixtures("quick_deals")


@pytest.mark.slow
async def test_a_strategys_game_is_reviewed_and_tried_again_past_its_opening(server):
    ada = await server.client("Ada")
    _, (race,) = await begin(CHATEAU_WIN, ada)
    for wrong in (7, "1-1"):
        with pytest.raises(Refused):
            await race.play(lambda _, wrong=wrong: wrong)
    with pytest.raises(Refused, match="practice"):
        await race.hint()
    answers = iter([CHATEAU_WIN.moves[0], CHATEAU_WIN.moves[1:6], None])
    await race.play(lambda _: next(answers))
    assert [(row.status, row.move_count) for row in await race.result()] == [("done", 6)]
    line = (await ada.review(race.id)).line

    room = await ada.create("chateau", practice=True, from_race=race.id, from_move=6)
    again = await room.next_race()
    assert (again.practice, again.board, again.can_undo) == (
        True,
        board_after(CHATEAU_WIN, 5),
        True,
    )
    undos = [again.send("undo") for _ in range(5)]
    hint = await again.hint()  # It waits for the undos, which the client cannot foresee.
    assert [undo.result().seq for undo in undos] == [6, 7, 8, 9, 10]
    assert (again.board, again.can_undo) == (board_after(CHATEAU_WIN, 0), False)
    assert hint.move in again.board.legal()
    await again.play(lambda _: line)
    assert again.status == "won"


async def test_play_returns_when_time_runs_out_while_the_strategy_thinks(still_server):
    _, (race,) = await begin(GERMAN_WIN, await still_server.client("Ada"), limit_s=5)
    race.send("draw").add_done_callback(lambda _: still_server.clock.advance(6))
    await race.play(lambda _: ["draw"] * 50)
    assert (await race.result())[0].status == "timeout"
