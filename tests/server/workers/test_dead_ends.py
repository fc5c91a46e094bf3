import pytest

from samedeal_protocol import GAMES, Position, shuffle
from samedeal_server.solvers.players import Planner, play_out
from tests.support.brute_force import best_progress
from tests.support.contestants import in_time
from tests.support.lines import GERMAN_WIN
from tests.support.parties import GERMAN, heard, only, players, restart
from tests.support.wires import begin_race, play

SEED = "end-2"


def played_out():
    """A game played until nothing can be gained, though cards can still move."""
    game = GAMES["german"]
    position = Position(game, shuffle(game, SEED))
    moves = play_out(Planner(positions=300, space=1.5, variety=0.3, fade=15), position)
    assert position.board.legal()
    assert best_progress(position.board, limit=5000) == position.board.progress
    return moves, position.board


@pytest.mark.slow
async def test_a_player_alone_is_told_of_a_dead_end_and_may_play_on(still_server):
    ada, bob = await players(still_server, 2)
    moves, board = played_out()
    _, race = await begin_race(ada, bob, game="german", seed=SEED, undo=False, limit_s=86_400)
    await play(ada, race, moves)

    assert (await in_time(still_server, ada, "dead_end", race=race))["final"]

    (reply,) = await play(ada, race, board.legal()[:1], len(moves) + 1)
    assert reply["status"] == "playing"
    assert await heard(bob, "dead_end") == []
    tab = await still_server.wire(token=ada.token)
    assert len(await heard(tab, "dead_end")) == 1
    (ada,) = await restart(still_server, ada)
    await ada.event("dead_end", race=race)


@pytest.mark.slow
async def test_nothing_is_said_while_a_card_can_still_be_placed(still_server):
    ada, bob = await players(still_server, 2)
    _, winnable = await begin_race(ada, **GERMAN, limit_s=86_400)
    await play(ada, winnable, GERMAN_WIN.moves[:-3])
    _, dead = await begin_race(bob, game="german", seed=SEED, limit_s=86_400)
    await play(bob, dead, played_out()[0])

    await in_time(still_server, bob, "dead_end")  # One worker takes the searches in turn.

    await ada.drain()
    assert only(ada.log, "dead_end") == []
