"""What to do next in a practice game."""

from collections.abc import Sequence

from samedeal_protocol import GAMES, Card, Move
from samedeal_protocol.messages.teaching import Hint
from samedeal_server.teaching.chateau_hints import chateau_hint
from samedeal_server.teaching.german_hints import german_hint
from samedeal_server.teaching.history import History


def hint(
    game_name: str, cards: Sequence[Card], moves: Sequence[Move], proof: Sequence[Move] | None
) -> Hint:
    """The hint after these moves, undos included. `proof` is the deal's winning line, if known.

    Raises Refused for a move that is not legal.
    """
    history = History(GAMES[game_name], cards, moves)
    if history.board.won:
        return Hint(None, "You have won, so there is nothing left to do.")
    return german_hint(history, moves) if history.game.stock else chateau_hint(history, proof)
