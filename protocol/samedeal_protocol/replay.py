"""A record played back."""

from samedeal_protocol.games import GAMES
from samedeal_protocol.position import Position
from samedeal_protocol.records import Record, RecordedSeat


def curve_of(record: Record, row: RecordedSeat) -> list[tuple[int, int]]:
    """Each new score of this player after its time in milliseconds, from the start."""
    position = Position(GAMES[record.game], record.cards)
    curve = [(0, position.board.progress)]
    for ms, move in row.moves:
        position.play(move)
        if position.board.progress > curve[-1][1]:
            curve.append((ms, position.board.progress))
    return curve
