"""Whether a game was played faster than a person can."""

from samedeal_protocol.records import RecordedSeat

FEWEST_MOVES = 20
MOVES_A_SECOND = 4


def too_fast(seat: RecordedSeat) -> bool:
    """Judged on the average up to the final score, so no burst decides it.

    Only moves between piles, or from the waste, count. A key held down can draw and undo, and a
    client can send cards home by itself.
    """
    chosen = sum(ms <= seat.time_ms and move[-1].isdigit() for ms, move in seat.moves)
    enough_to_judge = chosen >= FEWEST_MOVES or seat.status == "won"
    return enough_to_judge and chosen * 1000 > MOVES_A_SECOND * seat.time_ms
