"""A hint for German. It is worked out from the boards that the player has seen, and no more."""

from collections.abc import Sequence
from itertools import groupby, islice

from samedeal_protocol import Move
from samedeal_protocol.messages.teaching import Hint
from samedeal_protocol.moves import DRAW, REDEAL, UNDO
from samedeal_server.solvers import german
from samedeal_server.teaching.german_plans import (
    COACH,
    LAST_POSITIONS,
    Arrangement,
    arrange,
    cards_to_come,
    with_turn,
)
from samedeal_server.teaching.history import History, plan_starts
from samedeal_server.teaching.reasons import advice, deed, the

_WORTH_AN_UNDO = 1.0  # In cards.
_MOST_RETREATS = 3  # Between two draws. Without a limit, two plans might take turns for ever.


def german_hint(history: History, moves: Sequence[Move]) -> Hint:
    board, now, first = history.board, len(history.moves), _last_turn(history.moves)
    seen = [(german.layout_of(b), cards_to_come(b)) for b in islice(history.boards(), first, None)]
    keys = [german.key(layout) for layout, _ in seen]

    plans: list[Arrangement] = []
    for start in plan_starts(first, now):
        layout, to_come = seen[start - first]
        budget = COACH.positions if to_come else LAST_POSITIONS
        plans.append(arrange(layout, to_come, budget, set(keys[: start - first])))
        if (rest := history.rest_of(plans[-1].moves, start)) is not None:
            break
    assert rest is not None  # The last plan starts now.

    if plans[0].cost <= plans[-1].cost - _WORTH_AN_UNDO and _retreats(moves) < _MOST_RETREATS:
        last = deed(history.before(now - 1), history.moves[-1])
        more = german.waste_size(plans[0].layout) < german.waste_size(plans[-1].layout)
        gain = "place more cards" if more else "leave more room on the piles"
        return Hint(UNDO, f"Undo {last}: from an earlier position you can {gain}.")
    if plan := with_turn(board, plans[-1]._replace(moves=rest)):
        return Hint(plan[0], advice(board, plan))
    return Hint(
        None, f"No card is left to draw, and no way was found to place {the(board.waste[-1])}."
    )


def _last_turn(moves: Sequence[Move]) -> int:
    """The index just after the last draw or redeal."""
    return next((n for n in range(len(moves), 0, -1) if moves[n - 1] in (DRAW, REDEAL)), 0)


def _retreats(moves: Sequence[Move]) -> int:
    """How many runs of undos the player has begun and finished since the last draw."""
    runs = [undoing for undoing, _ in groupby(moves[_last_turn(moves) :], UNDO.__eq__)]
    return sum(runs[:-1])
