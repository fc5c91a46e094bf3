"""Whether a game was played faster than a person can."""

from bisect import bisect_right
from collections import Counter

from samedeal_protocol.seat import Seat

FEWEST_MOVES = 20
MOVES_A_SECOND = 4


def too_fast(seat: Seat) -> bool:
    """Judged on the average up to the final score, so no burst decides it.

    Only moves between piles, or from the waste, count. A key held down can draw and undo, and a
    client can send cards home by itself.
    """
    made = Counter(seat.moves[: bisect_right(seat.times, seat.time_ms)])
    chosen = sum(count for move, count in made.items() if move[-1].isdigit())
    enough_to_judge = chosen >= FEWEST_MOVES or seat.status == "won"
    return enough_to_judge and chosen * 1000 > MOVES_A_SECOND * seat.time_ms
